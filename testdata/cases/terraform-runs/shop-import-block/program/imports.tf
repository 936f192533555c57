import {
  to = aws_iam_user.ci
  id = "wren-ci"
}

import {
  to = aws_kms_key.orders_key
  id = "d093c97e-63cf-4ddc-a959-24c9eccc0831"
}

import {
  to = aws_kms_alias.orders_alias
  id = "alias/wren-orders"
}

import {
  to = aws_cognito_user_pool.customers
  id = "us-east-1_7df2af0c1cc240be8bac8ca0708f8a95"
}

import {
  to = aws_cognito_user_pool_client.storefront
  id = "us-east-1_7df2af0c1cc240be8bac8ca0708f8a95/3616e387344449d59d12955e30"
}

import {
  to = aws_dynamodb_table.table["carts"]
  id = "wren-carts"
}

import {
  to = aws_dynamodb_table.table["orders"]
  id = "wren-orders"
}

import {
  to = aws_kinesis_stream.clicks
  id = "wren-clicks"
}

import {
  to = aws_efs_file_system.media
  id = "fs-3f05857d"
}

import {
  to = aws_ebs_volume.search
  id = "vol-bf3cbd01821499c55"
}

import {
  to = aws_s3_bucket_versioning.media_versions
  id = "wren-media"
}

import {
  to = aws_s3_bucket_public_access_block.media_access
  id = "wren-media"
}

import {
  to = aws_rds_cluster.catalog
  id = "wren-catalog"
}

import {
  to = aws_backup_vault.vault
  id = "wren-nightly"
}

import {
  to = module.registry.aws_ecr_repository.repository["api"]
  id = "wren/api"
}

import {
  to = module.registry.aws_ecr_repository.repository["worker"]
  id = "wren/worker"
}

import {
  to = module.registry.aws_ecr_lifecycle_policy.expiry
  id = "wren/api"
}

import {
  to = aws_ecs_cluster.cluster
  id = "wren"
}

import {
  to = aws_ecs_task_definition.task
  id = "arn:aws:ecs:us-east-1:123456789012:task-definition/wren-api:1"
}

import {
  to = aws_ecs_service.service
  id = "wren/api"
}

import {
  to = aws_lambda_function.resize
  id = "wren-resize"
}

import {
  to = aws_sns_topic.topic
  id = "arn:aws:sns:us-east-1:123456789012:wren-orders"
}

import {
  to = aws_sns_topic_subscription.packing
  id = "arn:aws:sns:us-east-1:123456789012:wren-orders:01b27838-679c-4a7e-927e-9a880d00cb2a"
}

import {
  to = aws_cloudwatch_event_rule.nightly
  id = "default/wren-nightly"
}

import {
  to = aws_cloudwatch_event_target.nightly_resize
  id = "default/wren-nightly/resize"
}

import {
  to = aws_lb.front
  id = "arn:aws:elasticloadbalancing:us-east-1:123456789012:loadbalancer/app/wren/aae01f5accf471c6"
}

import {
  to = aws_lb_target_group.backend
  id = "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/wren-api/c0fd72937a191998"
}

import {
  to = aws_lb_listener.http
  id = "arn:aws:elasticloadbalancing:us-east-1:123456789012:listener/app/wren/aae01f5accf471c6/c72ff2c5dded2c77"
}

import {
  to = aws_route53_zone.zone
  id = "SGIG3YKD8CEL7PQ6K8ABKB"
}

import {
  to = aws_route53_record.www
  id = "SGIG3YKD8CEL7PQ6K8ABKB_www_CNAME"
}

import {
  to = aws_apigatewayv2_api.hooks
  id = "njcagcrj"
}
