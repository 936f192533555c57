import pulumi
import pulumi_aws as aws

shared = pulumi.ResourceOptions(ignore_changes=["policy"])
zone = f"subnet-{len(['('])}"

# aws.sqs.Queue("orders",
aws.sqs.Queue(
    "orders",
    name="orders",
    visibility_timeout_seconds=30,  # the default
    tags={"team": "shop", "stale": "yes"},
)

aws.sqs.Queue("bare")

for i in range(2):
    aws.sqs.Queue(f"shard-{i}", delay_seconds=i, opts=shared)

aws.secretsmanager.Secret("token",
    description=" ".join(["the", "token"]),
    opts=pulumi.ResourceOptions(ignore_changes=["kmsKeyId"]))

aws.autoscaling.Group(
    "web",
    min_size=1,
    max_size=2,
    vpc_zone_identifiers=[zone, "subnet-2"],
    tags=[
        {"key": "zone", "value": zone, "propagate_at_launch": True},
    ],
)
