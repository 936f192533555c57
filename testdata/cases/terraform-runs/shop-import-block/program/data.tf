variable "db_password" {
  type      = string
  sensitive = true
}

resource "aws_dynamodb_table" "table" {
  for_each = toset(["carts", "orders"])

  name         = "wren-${each.key}"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  tags         = local.tags

  attribute {
    name = "id"
    type = "S"
  }
}

resource "aws_kinesis_stream" "clicks" {
  name                      = "wren-clicks"
  shard_count               = 2
  enforce_consumer_deletion = true
}

resource "aws_efs_file_system" "media" {
  creation_token = "wren-media"
  encrypted      = true
}

resource "aws_ebs_volume" "search" {
  availability_zone = "us-east-1a"
  size              = 100
  type              = "gp3"
  final_snapshot    = true

  tags = {
    Name = "search"
  }
}

resource "aws_s3_bucket_versioning" "media_versions" {
  bucket = "wren-media"

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_bucket_public_access_block" "media_access" {
  bucket              = "wren-media"
  block_public_acls   = true
  block_public_policy = true
}

resource "aws_rds_cluster" "catalog" {
  cluster_identifier        = "wren-catalog"
  engine                    = "aurora-postgresql"
  database_name             = "catalog"
  master_username           = "wren"
  master_password           = var.db_password
  backup_retention_period   = 7 # a week is enough
  apply_immediately         = true
  final_snapshot_identifier = "wren-catalog-final"
}

resource "aws_backup_vault" "vault" {
  name          = "wren-nightly"
  force_destroy = true
}
