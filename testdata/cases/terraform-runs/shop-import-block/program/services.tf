module "registry" {
  source = "./modules/registry"
  names  = ["api", "worker"]
}

resource "aws_ecs_cluster" "cluster" {
  name = "wren"
}

resource "aws_ecs_task_definition" "task" {
  family       = "wren-api"
  network_mode = "awsvpc"
  skip_destroy = true

  container_definitions = jsonencode([{
    name         = "api"
    image        = "wren/api:4.2"
    memory       = 512
    portMappings = [{ containerPort = 8080, hostPort = 8080 }]
    environment  = [{ name = "CURRENCY", value = "EUR" }, { name = "MODE", value = "live" }]
  }])
}

resource "aws_ecs_service" "service" {
  name                  = "api"
  cluster               = aws_ecs_cluster.cluster.arn
  task_definition       = aws_ecs_task_definition.task.arn
  desired_count         = 2
  wait_for_steady_state = false
  force_new_deployment  = true

  network_configuration {
    subnets         = ["subnet-68d884c361e2c1d68", "subnet-c0220e3956c07d0a9"]
    security_groups = ["sg-be9c06146342f3e09"]
  }
}

resource "aws_lambda_function" "resize" {
  function_name = "wren-resize"
  role          = local.role
  runtime       = "python3.12"
  handler       = "resize.handle"
  s3_bucket     = "wren-media"
  s3_key        = "code/resize.zip"
  timeout       = 30
  publish       = true

  environment {
    variables = {
      WIDTH = "1200"
    }
  }
}
