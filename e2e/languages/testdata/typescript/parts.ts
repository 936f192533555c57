import * as sqs from "@pulumi/aws/sqs";
import * as pulumi from "@pulumi/pulumi";

export const retention = 600;

export class Worker extends pulumi.ComponentResource {
    constructor(name: string, args: { delay: number }, opts?: pulumi.ComponentResourceOptions) {
        super("shop:index:Worker", name, {}, opts);
        new sqs.Queue(`${name}-jobs`, { delaySeconds: args.delay }, { parent: this });
    }
}
