# __generated__ by OpenTofu
# Please review these resources and move them into your main configuration files.

# __generated__ by OpenTofu
resource "aws_ebs_volume" "search" {
  availability_zone    = "us-east-1a"
  encrypted            = false
  final_snapshot       = null
  iops                 = 3000
  kms_key_id           = ""
  multi_attach_enabled = false
  outpost_arn          = ""
  region               = "us-east-1"
  size                 = 200
  snapshot_id          = ""
  tags = {
    Backup = "daily"
    Name   = "search"
  }
  tags_all = {
    Backup = "daily"
    Name   = "search"
  }
  throughput                 = 0
  type                       = "gp3"
  volume_initialization_rate = 0
}

# __generated__ by OpenTofu
resource "aws_cloudwatch_event_target" "nightly_resize" {
  arn            = "arn:aws:lambda:us-east-1:123456789012:function:wren-resize"
  event_bus_name = "default"
  force_destroy  = false
  input = jsonencode({
    all = true
    dry = false
  })
  input_path = ""
  region     = "us-east-1"
  role_arn   = ""
  rule       = "wren-nightly"
  target_id  = "resize"
}

# __generated__ by OpenTofu
resource "aws_ecs_task_definition" "task" {
  container_definitions = jsonencode([{
    environment = [{
      name  = "CURRENCY"
      value = "EUR"
      }, {
      name  = "MODE"
      value = "live"
    }]
    essential   = true
    image       = "wren/api:4.2"
    memory      = 512
    mountPoints = []
    name        = "api"
    portMappings = [{
      containerPort = 8080
      hostPort      = 8080
      protocol      = "tcp"
    }]
    volumesFrom = []
  }])
  cpu                      = ""
  enable_fault_injection   = false
  execution_role_arn       = ""
  family                   = "wren-api"
  ipc_mode                 = ""
  memory                   = ""
  network_mode             = "awsvpc"
  pid_mode                 = ""
  region                   = "us-east-1"
  requires_compatibilities = []
  skip_destroy             = null
  tags                     = {}
  tags_all                 = {}
  task_role_arn            = ""
  track_latest             = false
}

# __generated__ by OpenTofu from "arn:aws:sns:us-east-1:123456789012:wren-orders:01b27838-679c-4a7e-927e-9a880d00cb2a"
resource "aws_sns_topic_subscription" "packing" {
  confirmation_timeout_in_minutes = null
  delivery_policy                 = ""
  endpoint                        = "arn:aws:sqs:us-east-1:123456789012:wren-packing"
  endpoint_auto_confirms          = null
  filter_policy = jsonencode({
    kind = ["paid", "amended"]
  })
  filter_policy_scope   = "MessageAttributes"
  protocol              = "sqs"
  raw_message_delivery  = true
  redrive_policy        = ""
  region                = "us-east-1"
  replay_policy         = ""
  subscription_role_arn = ""
  topic_arn             = "arn:aws:sns:us-east-1:123456789012:wren-orders"
}

# __generated__ by OpenTofu
resource "aws_cognito_user_pool" "customers" {
  alias_attributes           = null
  auto_verified_attributes   = ["email"]
  deletion_protection        = "ACTIVE"
  email_verification_message = "Your verification code is {####}. "
  email_verification_subject = "Your verification code"
  mfa_configuration          = "OFF"
  name                       = "wren-customers"
  region                     = "us-east-1"
  sms_authentication_message = ""
  sms_verification_message   = "Your verification code is {####}. "
  tags                       = {}
  tags_all                   = {}
  user_pool_tier             = ""
  username_attributes        = ["email"]
  account_recovery_setting {
    recovery_mechanism {
      name     = "verified_email"
      priority = 1
    }
    recovery_mechanism {
      name     = "verified_phone_number"
      priority = 2
    }
  }
  admin_create_user_config {
    allow_admin_create_user_only = false
    invite_message_template {
      email_message = "Your username is {username} and temporary password is {####}. "
      email_subject = "Your temporary password"
      sms_message   = "Your username is {username} and temporary password is {####}. "
    }
  }
  email_configuration {
    configuration_set      = ""
    email_sending_account  = "COGNITO_DEFAULT"
    from_email_address     = ""
    reply_to_email_address = ""
    source_arn             = ""
  }
  password_policy {
    minimum_length                   = 12
    password_history_size            = 0
    require_lowercase                = false
    require_numbers                  = true
    require_symbols                  = false
    require_uppercase                = false
    temporary_password_validity_days = 3
  }
  verification_message_template {
    default_email_option  = "CONFIRM_WITH_CODE"
    email_message         = "Your verification code is {####}. "
    email_message_by_link = ""
    email_subject         = "Your verification code"
    email_subject_by_link = ""
    sms_message           = "Your verification code is {####}. "
  }
}

# __generated__ by OpenTofu from "wren/api"
resource "aws_ecr_lifecycle_policy" "expiry" {
  policy = jsonencode({
    rules = [{
      action = {
        type = "expire"
      }
      description  = "Keep the latest"
      rulePriority = 1
      selection = {
        countNumber = 50
        countType   = "imageCountMoreThan"
        tagStatus   = "any"
      }
    }]
  })
  region     = "us-east-1"
  repository = "wren/api"
}

# __generated__ by OpenTofu from "wren-ci"
resource "aws_iam_user" "ci" {
  force_destroy        = null
  name                 = "wren-ci"
  path                 = "/robots/"
  permissions_boundary = ""
  tags = {
    team = "shop"
  }
  tags_all = {
    team = "shop"
  }
}

# __generated__ by OpenTofu
resource "aws_cognito_user_pool_client" "storefront" {
  access_token_validity                         = 0
  allowed_oauth_flows                           = []
  allowed_oauth_flows_user_pool_client          = false
  allowed_oauth_scopes                          = []
  auth_session_validity                         = 3
  callback_urls                                 = []
  default_redirect_uri                          = ""
  enable_propagate_additional_user_context_data = false
  enable_token_revocation                       = true
  explicit_auth_flows                           = ["ALLOW_REFRESH_TOKEN_AUTH", "ALLOW_USER_SRP_AUTH"]
  generate_secret                               = null
  id_token_validity                             = 0
  logout_urls                                   = []
  name                                          = "storefront"
  prevent_user_existence_errors                 = ""
  read_attributes                               = []
  refresh_token_validity                        = 14
  region                                        = "us-east-1"
  supported_identity_providers                  = []
  user_pool_id                                  = "us-east-1_7df2af0c1cc240be8bac8ca0708f8a95"
  write_attributes                              = []
}

# __generated__ by OpenTofu from "wren/worker"
resource "aws_ecr_repository" "repository_worker" {
  force_delete         = null
  image_tag_mutability = "MUTABLE"
  name                 = "wren/worker"
  region               = "us-east-1"
  tags                 = {}
  tags_all             = {}
  encryption_configuration {
    encryption_type = "AES256"
    kms_key         = ""
  }
  image_scanning_configuration {
    scan_on_push = true
  }
}

# __generated__ by OpenTofu from "wren-media"
resource "aws_s3_bucket_public_access_block" "media_access" {
  block_public_acls       = true
  block_public_policy     = true
  bucket                  = "wren-media"
  ignore_public_acls      = true
  region                  = "us-east-1"
  restrict_public_buckets = true
  skip_destroy            = null
}

# __generated__ by OpenTofu
resource "aws_kms_alias" "orders_alias" {
  name          = "alias/wren-orders"
  name_prefix   = ""
  region        = "us-east-1"
  target_key_id = "d093c97e-63cf-4ddc-a959-24c9eccc0831"
}

# __generated__ by OpenTofu
resource "aws_efs_file_system" "media" {
  availability_zone_name          = ""
  creation_token                  = "wren-media"
  encrypted                       = true
  kms_key_id                      = ""
  performance_mode                = "generalPurpose"
  provisioned_throughput_in_mibps = 0
  region                          = "us-east-1"
  tags                            = {}
  tags_all                        = {}
  throughput_mode                 = "elastic"
  lifecycle_policy {
    transition_to_archive               = ""
    transition_to_ia                    = "AFTER_30_DAYS"
    transition_to_primary_storage_class = ""
  }
}

# __generated__ by OpenTofu
resource "aws_apigatewayv2_api" "hooks" {
  api_key_selection_expression = "$request.header.x-api-key"
  body                         = null
  credentials_arn              = null
  description                  = "Payment hooks"
  disable_execute_api_endpoint = true
  fail_on_warnings             = null
  ip_address_type              = ""
  name                         = "wren-hooks"
  protocol_type                = "HTTP"
  region                       = "us-east-1"
  route_key                    = null
  route_selection_expression   = "$request.method $request.path"
  tags                         = {}
  tags_all                     = {}
  target                       = null
  version                      = ""
}

# __generated__ by OpenTofu
resource "aws_ecs_service" "service" {
  availability_zone_rebalancing      = ""
  cluster                            = "arn:aws:ecs:us-east-1:123456789012:cluster/wren"
  deployment_maximum_percent         = 200
  deployment_minimum_healthy_percent = 100
  desired_count                      = 3
  enable_ecs_managed_tags            = false
  enable_execute_command             = false
  force_delete                       = null
  force_new_deployment               = null
  health_check_grace_period_seconds  = 0
  iam_role                           = null
  launch_type                        = "EC2"
  name                               = "api"
  platform_version                   = ""
  propagate_tags                     = "NONE"
  region                             = "us-east-1"
  scheduling_strategy                = "REPLICA"
  sigint_rollback                    = null
  tags                               = {}
  tags_all                           = {}
  task_definition                    = "wren-api:1"
  triggers                           = {}
  wait_for_steady_state              = null
  deployment_controller {
    type = "ECS"
  }
  network_configuration {
    assign_public_ip = false
    security_groups  = ["sg-be9c06146342f3e09"]
    subnets          = ["subnet-68d884c361e2c1d68", "subnet-c0220e3956c07d0a9"]
  }
}

# __generated__ by OpenTofu from "wren"
resource "aws_ecs_cluster" "cluster" {
  name     = "wren"
  region   = "us-east-1"
  tags     = {}
  tags_all = {}
  setting {
    name  = "containerInsights"
    value = "enabled"
  }
}

# __generated__ by OpenTofu from "wren/api"
resource "aws_ecr_repository" "repository_api" {
  force_delete         = null
  image_tag_mutability = "IMMUTABLE"
  name                 = "wren/api"
  region               = "us-east-1"
  tags                 = {}
  tags_all             = {}
  encryption_configuration {
    encryption_type = "AES256"
    kms_key         = ""
  }
  image_scanning_configuration {
    scan_on_push = true
  }
}

# __generated__ by OpenTofu from "SGIG3YKD8CEL7PQ6K8ABKB_www_CNAME"
resource "aws_route53_record" "www" {
  allow_overwrite                  = null
  health_check_id                  = ""
  multivalue_answer_routing_policy = false
  name                             = "www"
  records                          = ["cdn.example"]
  set_identifier                   = ""
  ttl                              = 60
  type                             = "CNAME"
  zone_id                          = "SGIG3YKD8CEL7PQ6K8ABKB"
}

# __generated__ by OpenTofu from "SGIG3YKD8CEL7PQ6K8ABKB"
resource "aws_route53_zone" "zone" {
  comment                     = "Shop front"
  delegation_set_id           = ""
  enable_accelerated_recovery = false
  force_destroy               = null
  name                        = "wren.example"
  tags                        = {}
  tags_all                    = {}
}

# __generated__ by OpenTofu from "wren-nightly"
resource "aws_backup_vault" "vault" {
  force_destroy = null
  kms_key_arn   = ""
  name          = "wren-nightly"
  region        = "us-east-1"
  tags          = {}
  tags_all      = {}
}

# __generated__ by OpenTofu
resource "aws_sns_topic" "topic" {
  application_failure_feedback_role_arn    = ""
  application_success_feedback_role_arn    = ""
  application_success_feedback_sample_rate = 0
  archive_policy                           = ""
  content_based_deduplication              = false
  delivery_policy                          = ""
  display_name                             = "Orders"
  fifo_throughput_scope                    = ""
  fifo_topic                               = false
  firehose_failure_feedback_role_arn       = ""
  firehose_success_feedback_role_arn       = ""
  firehose_success_feedback_sample_rate    = 0
  http_failure_feedback_role_arn           = ""
  http_success_feedback_role_arn           = ""
  http_success_feedback_sample_rate        = 0
  kms_master_key_id                        = ""
  lambda_failure_feedback_role_arn         = ""
  lambda_success_feedback_role_arn         = ""
  lambda_success_feedback_sample_rate      = 0
  name                                     = "wren-orders"
  name_prefix                              = ""
  policy = jsonencode({
    Id = "__default_policy_ID"
    Statement = [{
      Action = ["SNS:GetTopicAttributes", "SNS:SetTopicAttributes", "SNS:AddPermission", "SNS:RemovePermission", "SNS:DeleteTopic", "SNS:Subscribe", "SNS:ListSubscriptionsByTopic", "SNS:Publish"]
      Condition = {
        StringEquals = {
          "AWS:SourceOwner" = "123456789012"
        }
      }
      Effect = "Allow"
      Principal = {
        AWS = "*"
      }
      Resource = "arn:aws:sns:us-east-1:123456789012:wren-orders"
      Sid      = "__default_statement_ID"
    }]
    Version = "2008-10-17"
  })
  region                           = "us-east-1"
  signature_version                = 0
  sqs_failure_feedback_role_arn    = ""
  sqs_success_feedback_role_arn    = ""
  sqs_success_feedback_sample_rate = 0
  tags = {
    team = "shop"
  }
  tags_all = {
    team = "shop"
  }
  tracing_config = ""
}

# __generated__ by OpenTofu
resource "aws_lambda_function" "resize" {
  architectures                      = ["x86_64"]
  code_sha256                        = "H42EXaSUCURkfO1ja7tRG46E8iIqFQ7WzmkgJaTDf/Y="
  code_signing_config_arn            = ""
  description                        = ""
  filename                           = null
  function_name                      = "wren-resize"
  handler                            = "resize.handle"
  image_uri                          = ""
  kms_key_arn                        = ""
  layers                             = []
  memory_size                        = 512
  package_type                       = "Zip"
  publish                            = null
  publish_to                         = null
  region                             = "us-east-1"
  replace_security_groups_on_destroy = null
  replacement_security_group_ids     = null
  reserved_concurrent_executions     = -1
  role                               = "arn:aws:iam::123456789012:role/wren-service"
  runtime                            = "python3.12"
  s3_bucket                          = null
  s3_key                             = null
  s3_object_version                  = null
  skip_destroy                       = false
  source_code_hash                   = ""
  source_kms_key_arn                 = ""
  tags                               = {}
  tags_all                           = {}
  timeout                            = 30
  environment {
    variables = {
      QUALITY = "80"
      WIDTH   = "1200"
    }
  }
  ephemeral_storage {
    size = 512
  }
  tracing_config {
    mode = "PassThrough"
  }
}

# __generated__ by OpenTofu
resource "aws_lb_listener" "http" {
  alpn_policy                                                           = null
  certificate_arn                                                       = null
  load_balancer_arn                                                     = "arn:aws:elasticloadbalancing:us-east-1:123456789012:loadbalancer/app/wren/aae01f5accf471c6"
  port                                                                  = 80
  protocol                                                              = "HTTP"
  region                                                                = "us-east-1"
  routing_http_request_x_amzn_mtls_clientcert_header_name               = null
  routing_http_request_x_amzn_mtls_clientcert_issuer_header_name        = null
  routing_http_request_x_amzn_mtls_clientcert_leaf_header_name          = null
  routing_http_request_x_amzn_mtls_clientcert_serial_number_header_name = null
  routing_http_request_x_amzn_mtls_clientcert_subject_header_name       = null
  routing_http_request_x_amzn_mtls_clientcert_validity_header_name      = null
  routing_http_request_x_amzn_tls_cipher_suite_header_name              = null
  routing_http_request_x_amzn_tls_version_header_name                   = null
  routing_http_response_access_control_allow_credentials_header_value   = null
  routing_http_response_access_control_allow_headers_header_value       = null
  routing_http_response_access_control_allow_methods_header_value       = null
  routing_http_response_access_control_allow_origin_header_value        = null
  routing_http_response_access_control_expose_headers_header_value      = null
  routing_http_response_access_control_max_age_header_value             = null
  routing_http_response_content_security_policy_header_value            = null
  routing_http_response_server_enabled                                  = null
  routing_http_response_strict_transport_security_header_value          = null
  routing_http_response_x_content_type_options_header_value             = null
  routing_http_response_x_frame_options_header_value                    = null
  ssl_policy                                                            = "ELBSecurityPolicy-2016-08"
  tags                                                                  = {}
  tags_all                                                              = {}
  tcp_idle_timeout_seconds                                              = 350
  default_action {
    order            = 0
    target_group_arn = "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/wren-api/c0fd72937a191998"
    type             = "forward"
  }
}

# __generated__ by OpenTofu
resource "aws_lb_target_group" "backend" {
  connection_termination             = null
  deregistration_delay               = "30"
  ip_address_type                    = "ipv4"
  lambda_multi_value_headers_enabled = null
  load_balancing_algorithm_type      = "round_robin"
  load_balancing_anomaly_mitigation  = null
  load_balancing_cross_zone_enabled  = "use_load_balancer_configuration"
  name                               = "wren-api"
  name_prefix                        = ""
  port                               = 8080
  preserve_client_ip                 = null
  protocol                           = "HTTP"
  protocol_version                   = "HTTP1"
  proxy_protocol_v2                  = null
  region                             = "us-east-1"
  slow_start                         = 0
  tags                               = {}
  tags_all                           = {}
  target_control_port                = 0
  target_type                        = "ip"
  vpc_id                             = "vpc-27033aafc83b36bb7"
  health_check {
    enabled             = true
    healthy_threshold   = 5
    interval            = 30
    matcher             = "200"
    path                = "/ready"
    port                = "traffic-port"
    protocol            = "HTTP"
    timeout             = 5
    unhealthy_threshold = 2
  }
  stickiness {
    cookie_duration = 0
    cookie_name     = ""
    enabled         = false
    type            = "lb_cookie"
  }
  target_failover {
    on_deregistration = null
    on_unhealthy      = null
  }
  target_group_health {
    dns_failover {
      minimum_healthy_targets_count      = null
      minimum_healthy_targets_percentage = null
    }
    unhealthy_state_routing {
      minimum_healthy_targets_count      = null
      minimum_healthy_targets_percentage = null
    }
  }
  target_health_state {
    enable_unhealthy_connection_termination = null
    unhealthy_draining_interval             = null
  }
}

# __generated__ by OpenTofu
resource "aws_kinesis_stream" "clicks" {
  arn                       = "arn:aws:kinesis:us-east-1:123456789012:stream/wren-clicks"
  encryption_type           = "NONE"
  enforce_consumer_deletion = null
  kms_key_id                = ""
  max_record_size_in_kib    = 0
  name                      = "wren-clicks"
  region                    = "us-east-1"
  retention_period          = 72
  shard_count               = 2
  shard_level_metrics       = []
  tags                      = {}
  tags_all                  = {}
  stream_mode_details {
    stream_mode = "PROVISIONED"
  }
}

# __generated__ by OpenTofu
resource "aws_rds_cluster" "catalog" {
  allocated_storage                     = 1
  allow_major_version_upgrade           = null
  apply_immediately                     = null
  availability_zones                    = ["us-east-1a", "us-east-1b", "us-east-1c"]
  backtrack_window                      = 0
  backup_retention_period               = 14
  ca_certificate_identifier             = null
  cluster_identifier                    = "wren-catalog"
  cluster_identifier_prefix             = ""
  cluster_members                       = []
  cluster_scalability_type              = ""
  copy_tags_to_snapshot                 = false
  database_insights_mode                = ""
  database_name                         = "catalog"
  db_cluster_instance_class             = ""
  db_cluster_parameter_group_name       = "default.aurora8.0"
  db_instance_parameter_group_name      = null
  db_subnet_group_name                  = "default"
  db_system_id                          = ""
  delete_automated_backups              = true
  deletion_protection                   = true
  domain                                = ""
  domain_iam_role_name                  = ""
  enable_global_write_forwarding        = null
  enable_http_endpoint                  = false
  enable_local_write_forwarding         = null
  enabled_cloudwatch_logs_exports       = []
  engine                                = "aurora-postgresql"
  engine_lifecycle_support              = ""
  engine_mode                           = "provisioned"
  engine_version                        = "16.4"
  final_snapshot_identifier             = null
  global_cluster_identifier             = ""
  iam_database_authentication_enabled   = false
  iam_roles                             = []
  iops                                  = 0
  kms_key_id                            = "arn:aws:kms:us-east-1:123456789012:key/d093c97e-63cf-4ddc-a959-24c9eccc0831"
  manage_master_user_password           = null
  master_password                       = null # sensitive
  master_password_wo                    = null # sensitive write-only
  master_password_wo_version            = null
  master_user_secret_kms_key_id         = null
  master_username                       = "wren"
  monitoring_interval                   = 0
  monitoring_role_arn                   = ""
  network_type                          = "IPV4"
  performance_insights_enabled          = false
  performance_insights_kms_key_id       = ""
  performance_insights_retention_period = 0
  port                                  = 5432
  preferred_backup_window               = "01:37-02:07"
  preferred_maintenance_window          = "wed:02:40-wed:03:10"
  region                                = "us-east-1"
  replication_source_identifier         = ""
  skip_final_snapshot                   = true
  snapshot_identifier                   = null
  source_region                         = null
  storage_encrypted                     = true
  storage_type                          = "gp2"
  tags                                  = {}
  tags_all                              = {}
  vpc_security_group_ids                = []
}

# __generated__ by OpenTofu
resource "aws_cloudwatch_event_rule" "nightly" {
  description         = "Paused"
  event_bus_name      = "default"
  event_pattern       = null
  force_destroy       = false
  name                = "wren-nightly"
  name_prefix         = ""
  region              = "us-east-1"
  role_arn            = ""
  schedule_expression = "cron(0 3 * * ? *)"
  state               = "DISABLED"
  tags                = {}
  tags_all            = {}
}

# __generated__ by OpenTofu
resource "aws_lb" "front" {
  client_keep_alive                                            = 3600
  customer_owned_ipv4_pool                                     = ""
  desync_mitigation_mode                                       = "defensive"
  dns_record_client_routing_policy                             = null
  drop_invalid_header_fields                                   = false
  enable_cross_zone_load_balancing                             = false
  enable_deletion_protection                                   = false
  enable_http2                                                 = true
  enable_tls_version_and_cipher_suite_headers                  = false
  enable_waf_fail_open                                         = false
  enable_xff_client_port                                       = false
  enable_zonal_shift                                           = false
  enforce_security_group_inbound_rules_on_private_link_traffic = ""
  idle_timeout                                                 = 120
  internal                                                     = false
  ip_address_type                                              = "ipv4"
  load_balancer_type                                           = "application"
  name                                                         = "wren"
  name_prefix                                                  = ""
  preserve_host_header                                         = false
  region                                                       = "us-east-1"
  secondary_ips_auto_assigned_per_subnet                       = null
  security_groups                                              = []
  subnets                                                      = ["subnet-68d884c361e2c1d68", "subnet-c0220e3956c07d0a9"]
  tags                                                         = {}
  tags_all                                                     = {}
  xff_header_processing_mode                                   = "append"
  access_logs {
    bucket  = ""
    enabled = false
    prefix  = ""
  }
  connection_logs {
    bucket  = ""
    enabled = false
    prefix  = ""
  }
  health_check_logs {
    bucket  = null
    enabled = null
    prefix  = null
  }
  subnet_mapping {
    allocation_id        = ""
    ipv6_address         = ""
    private_ipv4_address = ""
    subnet_id            = "subnet-68d884c361e2c1d68"
  }
  subnet_mapping {
    allocation_id        = ""
    ipv6_address         = ""
    private_ipv4_address = ""
    subnet_id            = "subnet-c0220e3956c07d0a9"
  }
}

# __generated__ by OpenTofu
resource "aws_dynamodb_table" "table_carts" {
  billing_mode                = "PAY_PER_REQUEST"
  deletion_protection_enabled = false
  hash_key                    = "id"
  name                        = "wren-carts"
  range_key                   = null
  read_capacity               = 0
  region                      = "us-east-1"
  restore_backup_arn          = null
  restore_date_time           = null
  restore_source_name         = null
  restore_source_table_arn    = null
  restore_to_latest_time      = null
  stream_enabled              = false
  stream_view_type            = ""
  table_class                 = "STANDARD"
  tags = {
    team = "shop"
  }
  tags_all = {
    team = "shop"
  }
  write_capacity = 0
  attribute {
    name = "id"
    type = "S"
  }
  point_in_time_recovery {
    enabled                 = false
    recovery_period_in_days = 0
  }
  ttl {
    attribute_name = "expires"
    enabled        = true
  }
}

# __generated__ by OpenTofu
resource "aws_kms_key" "orders_key" {
  bypass_policy_lockout_safety_check = null
  custom_key_store_id                = ""
  customer_master_key_spec           = "SYMMETRIC_DEFAULT"
  deletion_window_in_days            = null
  description                        = "Order data"
  enable_key_rotation                = true
  is_enabled                         = true
  key_usage                          = "ENCRYPT_DECRYPT"
  multi_region                       = false
  policy = jsonencode({
    Id = "key-default-1"
    Statement = [{
      Action = "kms:*"
      Effect = "Allow"
      Principal = {
        AWS = "arn:aws:iam::123456789012:root"
      }
      Resource = "*"
      Sid      = "Enable IAM User Permissions"
    }]
    Version = "2012-10-17"
  })
  region                  = "us-east-1"
  rotation_period_in_days = 0
  tags                    = {}
  tags_all                = {}
  xks_key_id              = ""
}

# __generated__ by OpenTofu
resource "aws_dynamodb_table" "table_orders" {
  billing_mode                = "PAY_PER_REQUEST"
  deletion_protection_enabled = true
  hash_key                    = "id"
  name                        = "wren-orders"
  range_key                   = null
  read_capacity               = 0
  region                      = "us-east-1"
  restore_backup_arn          = null
  restore_date_time           = null
  restore_source_name         = null
  restore_source_table_arn    = null
  restore_to_latest_time      = null
  stream_enabled              = false
  stream_view_type            = ""
  table_class                 = "STANDARD"
  tags = {
    team = "shop"
  }
  tags_all = {
    team = "shop"
  }
  write_capacity = 0
  attribute {
    name = "id"
    type = "S"
  }
  point_in_time_recovery {
    enabled                 = false
    recovery_period_in_days = 0
  }
  ttl {
    attribute_name = ""
    enabled        = false
  }
}

# __generated__ by OpenTofu
resource "aws_s3_bucket_versioning" "media_versions" {
  bucket = "wren-media"
  mfa    = null
  region = "us-east-1"
  versioning_configuration {
    mfa_delete = ""
    status     = "Enabled"
  }
}
