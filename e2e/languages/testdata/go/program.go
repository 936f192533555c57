package main

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/pulumi/pulumi-aws/sdk/v6/go/aws/autoscaling"
	"github.com/pulumi/pulumi-aws/sdk/v6/go/aws/sqs"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/config"
)

type shard struct {
	Name    string `json:"name"`
	Seconds int    `json:"delay"`
}

func program(ctx *pulumi.Context) error {
	cfg := config.New(ctx, "")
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

	wait := cfg.GetInt("wait")
	if wait == 0 {
		wait = 2
	}
	var limits struct{ Size int }
	cfg.RequireObject("limits", &limits)
	if _, err := sqs.NewQueue(ctx, "audit", &sqs.QueueArgs{
		Name:                     pulumi.Sprintf("%s-audit", ctx.Stack()),
		VisibilityTimeoutSeconds: pulumi.Int(cfg.RequireInt("timeout")),
		ReceiveWaitTimeSeconds:   pulumi.Int(wait),
		MaxMessageSize:           pulumi.Int(limits.Size),
		MessageRetentionSeconds:  pulumi.Int(retention),
	}, shared...); err != nil {
		return err
	}

	if _, err := newWorker(ctx, "mail", &workerArgs{Delay: 3}); err != nil {
		return err
	}
	if _, err := newWorker(ctx, "print", &workerArgs{Delay: 3}); err != nil {
		return err
	}

	text, err := os.ReadFile("shards.json")
	if err != nil {
		return err
	}
	var shards []shard
	if err := json.Unmarshal(text, &shards); err != nil {
		return fmt.Errorf("shards.json: %w", err)
	}
	for _, s := range shards {
		if _, err := sqs.NewQueue(ctx, fmt.Sprintf("shard-%s", s.Name), &sqs.QueueArgs{DelaySeconds: pulumi.Int(s.Seconds)}); err != nil {
			return err
		}
	}

	if _, err := autoscaling.NewGroup(ctx, "web", &autoscaling.GroupArgs{
		MinSize:            pulumi.Int(1),
		MaxSize:            pulumi.Int(2),
		VpcZoneIdentifiers: pulumi.StringArray{zone, pulumi.String("subnet-2")},
		Tags: autoscaling.GroupTagArray{
			&autoscaling.GroupTagArgs{Key: pulumi.String("zone"), Value: zone, PropagateAtLaunch: pulumi.Bool(true)},
		},
	}); err != nil {
		return err
	}

	_, err = autoscaling.NewPolicy(ctx, "load", &autoscaling.PolicyArgs{
		AutoscalingGroupName:        pulumi.String("web"),
		TargetTrackingConfiguration: &autoscaling.PolicyTargetTrackingConfigurationArgs{TargetValue: pulumi.Float64(50)},
	})
	return err
}
