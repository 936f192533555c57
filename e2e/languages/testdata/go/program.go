package main

import (
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-aws/sdk/v6/go/aws/autoscaling"
	"github.com/pulumi/pulumi-aws/sdk/v6/go/aws/secretsmanager"
	"github.com/pulumi/pulumi-aws/sdk/v6/go/aws/sqs"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func program(ctx *pulumi.Context) error {
	shared := []pulumi.ResourceOption{pulumi.IgnoreChanges([]string{"policy"})}
	zone := pulumi.String("subnet-1")

	// sqs.NewQueue(ctx, "orders", nil)
	if _, err := sqs.NewQueue(ctx, "orders", &sqs.QueueArgs{
		Name:                     pulumi.String("orders"),
		VisibilityTimeoutSeconds: pulumi.Int(30), // the default
		Tags:                     pulumi.StringMap{"team": pulumi.String("shop"), "stale": pulumi.String("yes")},
	}); err != nil {
		return err
	}

	if _, err := sqs.NewQueue(ctx, "bare", nil); err != nil {
		return err
	}

	for i := range 2 {
		if _, err := sqs.NewQueue(ctx, fmt.Sprintf("shard-%d", i), &sqs.QueueArgs{DelaySeconds: pulumi.Int(i)}, shared...); err != nil {
			return err
		}
	}

	if _, err := secretsmanager.NewSecret(ctx, "token", &secretsmanager.SecretArgs{
		Description: pulumi.String(strings.ToLower("The token")),
	}, pulumi.IgnoreChanges([]string{"kmsKeyId"})); err != nil {
		return err
	}

	_, err := autoscaling.NewGroup(ctx, "web", &autoscaling.GroupArgs{
		MinSize:            pulumi.Int(1),
		MaxSize:            pulumi.Int(2),
		VpcZoneIdentifiers: pulumi.StringArray{zone, pulumi.String("subnet-2")},
		Tags: autoscaling.GroupTagArray{
			&autoscaling.GroupTagArgs{Key: pulumi.String("zone"), Value: zone, PropagateAtLaunch: pulumi.Bool(true)},
		},
	})
	return err
}
