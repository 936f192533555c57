import * as autoscaling from "@pulumi/aws/autoscaling";
import { Secret } from "@pulumi/aws/secretsmanager";
import * as sqs from "@pulumi/aws/sqs";

const shared = { ignoreChanges: ["policy"] };
const zone = /^[("']/.test("a") ? "" : `subnet-${[`}`].length}`;

// new sqs.Queue("orders", {
new sqs.Queue("orders", {
    name: "orders",
    visibilityTimeoutSeconds: 30, // the default
    tags: { team: "shop", stale: "yes" },
});

new sqs.Queue("bare");

for (const i of [0, 1]) {
    new sqs.Queue(`shard-${i}`, { delaySeconds: i }, shared);
}

new Secret("token", {
    description: ["the", "token"].join(" "),
}, { ignoreChanges: ["kmsKeyId"] });

new autoscaling.Group("web", {
    minSize: 1,
    maxSize: 2,
    vpcZoneIdentifiers: [zone, "subnet-2"],
    tags: [
        { key: "zone", value: zone, propagateAtLaunch: true },
    ],
});
