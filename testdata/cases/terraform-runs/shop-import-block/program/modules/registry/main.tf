terraform {
  required_providers {
    aws = { source = "registry.terraform.io/hashicorp/aws" }
  }
}

variable "names" {
  type = set(string)
}

resource "aws_ecr_repository" "repository" {
  for_each = var.names

  name         = "wren/${each.key}"
  force_delete = true

  image_scanning_configuration {
    scan_on_push = true
  }
}

resource "aws_ecr_lifecycle_policy" "expiry" {
  repository = aws_ecr_repository.repository["api"].name

  policy = <<-JSON
    {
      "rules": [{
        "action": { "type": "expire" },
        "description": "Keep the latest",
        "rulePriority": 1,
        "selection": { "countNumber": 30, "countType": "imageCountMoreThan", "tagStatus": "any" }
      }]
    }
  JSON
}
