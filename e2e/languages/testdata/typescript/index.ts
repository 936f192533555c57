import * as autoscaling from "@pulumi/aws/autoscaling";
import * as sqs from "@pulumi/aws/sqs";
import * as pulumi from "@pulumi/pulumi";
import * as fs from "fs";
import { retention, Worker } from "./parts";

const config = new pulumi.Config();
const shared = { ignoreChanges: ["policy"] };
const zone = "subnet-1";

// new sqs.Queue("orders", {
new sqs.Queue("orders", {
    name: "orders",
    visibilityTimeoutSeconds: 30, // the default
    tags: { team: "shop", stale: "yes" },
});

new sqs.Queue("bare");

new sqs.Queue("audit", {
    name: `${pulumi.getStack()}-audit`,
    visibilityTimeoutSeconds: config.requireNumber("timeout"),
    receiveWaitTimeSeconds: config.getNumber("wait") ?? 2,
    maxMessageSize: config.requireObject<{ size: number }>("limits").size,
    messageRetentionSeconds: retention,
}, shared);

new Worker("mail", { delay: 3 });
new Worker("print", { delay: 3 });

for (const shard of JSON.parse(fs.readFileSync("shards.json", "utf8"))) {
    new sqs.Queue(`shard-${shard.name}`, { delaySeconds: shard.delay });
}

new autoscaling.Group("web", {
    minSize: 1,
    maxSize: 2,
    vpcZoneIdentifiers: [zone, "subnet-2"],
    tags: [
        { key: "zone", value: zone, propagateAtLaunch: true },
    ],
});

new autoscaling.Policy("load", {
    autoscalingGroupName: "web",
    targetTrackingConfiguration: { targetValue: 50 },
});
