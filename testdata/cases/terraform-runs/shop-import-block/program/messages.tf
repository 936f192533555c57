resource "aws_sns_topic" "topic" {
  name = "wren-orders"
  tags = merge(local.tags, { managed-by = "terraform" })
}

resource "aws_sns_topic_subscription" "packing" {
  topic_arn     = aws_sns_topic.topic.arn
  protocol      = "sqs"
  endpoint      = "arn:aws:sqs:us-east-1:123456789012:wren-packing"
  filter_policy = jsonencode({ kind = ["paid", "amended"] })
}

resource "aws_cloudwatch_event_rule" "nightly" {
  name                = "wren-nightly"
  schedule_expression = "cron(0 3 * * ? *)"
  force_destroy       = true
}

resource "aws_cloudwatch_event_target" "nightly_resize" {
  rule      = aws_cloudwatch_event_rule.nightly.name
  target_id = "resize"
  arn       = aws_lambda_function.resize.arn
  input     = jsonencode({ all = true, dry = false })
}
