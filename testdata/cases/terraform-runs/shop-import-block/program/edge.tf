resource "aws_lb" "front" {
  name    = "wren"
  subnets = ["subnet-c0220e3956c07d0a9", "subnet-68d884c361e2c1d68"]
}

resource "aws_lb_target_group" "backend" {
  name        = "wren-api"
  port        = 8080
  protocol    = "HTTP"
  target_type = "ip"
  vpc_id      = "vpc-27033aafc83b36bb7"

  health_check {
    path = "/health"
  }
}

resource "aws_lb_listener" "http" {
  load_balancer_arn = aws_lb.front.arn
  port              = 80

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.backend.arn
  }
}

resource "aws_route53_zone" "zone" {
  name = "wren.example."
}

resource "aws_route53_record" "www" {
  zone_id         = aws_route53_zone.zone.zone_id
  name            = "www"
  type            = "CNAME"
  ttl             = 300
  records         = ["cdn.example"]
  allow_overwrite = true
}

resource "aws_apigatewayv2_api" "hooks" {
  name             = "wren-hooks"
  protocol_type    = "HTTP"
  fail_on_warnings = true
}
