locals {
  role = "arn:aws:iam::123456789012:role/wren-service"
  tags = { team = "shop" }
}

resource "aws_iam_user" "ci" {
  name          = "wren-ci"
  force_destroy = true
  tags          = local.tags
}

resource "aws_kms_key" "orders_key" {
  description             = "Order data"
  deletion_window_in_days = 14

  policy = jsonencode({
    Version = "2012-10-17"
    Id      = "key-default-1"
    Statement = [{
      Sid       = "Enable IAM User Permissions"
      Effect    = "Allow"
      Principal = { AWS = ["arn:aws:iam::123456789012:root"] }
      Action    = ["kms:*"]
      Resource  = "*"
    }]
  })
}

resource "aws_kms_alias" "orders_alias" {
  name          = "alias/wren-orders"
  target_key_id = aws_kms_key.orders_key.arn
}

resource "aws_cognito_user_pool" "customers" {
  name                     = "wren-customers"
  auto_verified_attributes = ["email"]

  password_policy {
    minimum_length                   = 8
    require_numbers                  = true
    temporary_password_validity_days = 3
  }
}

resource "aws_cognito_user_pool_client" "storefront" {
  name                = "storefront"
  user_pool_id        = aws_cognito_user_pool.customers.id
  generate_secret     = false
  explicit_auth_flows = ["ALLOW_REFRESH_TOKEN_AUTH", "ALLOW_USER_SRP_AUTH"]
}
