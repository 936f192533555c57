from dataclasses import dataclass

from pulumi import ComponentResource, ResourceOptions
from pulumi_aws import sqs

RETENTION = 600


@dataclass
class WorkerArgs:
    delay: int = 0


class Worker(ComponentResource):
    def __init__(self, name: str, args: WorkerArgs, opts: ResourceOptions | None = None):
        super().__init__("shop:index:Worker", name, None, opts)
        self.jobs = sqs.Queue(f"{name}-jobs", delay_seconds=args.delay, opts=ResourceOptions(parent=self))
