import json
from pathlib import Path

import pulumi
import pulumi_aws as aws

from parts import RETENTION, Worker, WorkerArgs

config = pulumi.Config()
shared = pulumi.ResourceOptions(ignore_changes=["policy"])
zone = "subnet-1"

# aws.sqs.Queue("orders",
aws.sqs.Queue(
    "orders",
    name="orders",
    visibility_timeout_seconds=30,  # the default
    tags={"team": "shop", "stale": "yes"},
)

aws.sqs.Queue("bare")

aws.sqs.Queue("audit",
    name=f"{pulumi.get_stack()}-audit",
    visibility_timeout_seconds=config.require_int("timeout"),
    receive_wait_time_seconds=config.get_int("wait") or 2,
    max_message_size=config.require_object("limits")["size"],
    message_retention_seconds=RETENTION,
    opts=shared)

Worker("mail", WorkerArgs(delay=3))
Worker("print", WorkerArgs(delay=3))

with open(Path(__file__).parent / "shards.json") as file:
    shards = [aws.sqs.Queue("shard-%s" % shard["name"], delay_seconds=shard["delay"]) for shard in json.load(file)]

aws.autoscaling.Group(
    "web",
    min_size=1,
    max_size=2,
    vpc_zone_identifiers=[zone, "subnet-2"],
    tags=[
        {"key": "zone", "value": zone, "propagate_at_launch": True},
    ],
)

aws.autoscaling.Policy(
    "load",
    autoscaling_group_name="web",
    target_tracking_configuration=aws.autoscaling.PolicyTargetTrackingConfigurationArgs(target_value=50),
)
