package main

import (
	"github.com/pulumi/pulumi-aws/sdk/v6/go/aws/sqs"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

const retention = 600

type worker struct{ pulumi.ResourceState }

type workerArgs struct{ Delay int }

func newWorker(ctx *pulumi.Context, name string, args *workerArgs, opts ...pulumi.ResourceOption) (*worker, error) {
	w := &worker{}
	if err := ctx.RegisterComponentResource("shop:index:Worker", name, w, opts...); err != nil {
		return nil, err
	}
	_, err := sqs.NewQueue(ctx, name+"-jobs", &sqs.QueueArgs{DelaySeconds: pulumi.Int(args.Delay)}, pulumi.Parent(w))
	return w, err
}
