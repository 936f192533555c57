using System.Collections.Generic;
using Pulumi;
using Shop;
using Aws = Pulumi.Aws;

return await Deployment.RunAsync(() =>
{
    var config = new Config();
    var shared = new CustomResourceOptions { IgnoreChanges = { "policy" } };
    var zone = "subnet-1";

    // new Aws.Sqs.Queue("orders", new() {
    new Aws.Sqs.Queue("orders", new()
    {
        Name = "orders",
        VisibilityTimeoutSeconds = 30, // the default
        Tags =
        {
            { "team", "shop" },
            { "stale", "yes" },
        },
    });

    new Aws.Sqs.Queue("bare");

    new Aws.Sqs.Queue("audit", new Aws.Sqs.QueueArgs
    {
        Name = $"{Deployment.Instance.StackName}-audit",
        VisibilityTimeoutSeconds = config.RequireInt32("timeout"),
        ReceiveWaitTimeSeconds = config.GetInt32("wait") ?? 2,
        MaxMessageSize = config.RequireObject<Dictionary<string, int>>("limits")["size"],
        MessageRetentionSeconds = Worker.Retention,
    }, shared);

    new Worker("mail", new WorkerArgs { Delay = 3 });
    new Worker("print", new() { Delay = 3 });

    foreach (var (name, delay) in new Dictionary<string, int> { ["north"] = 1, ["south"] = 1 })
    {
        new Aws.Sqs.Queue($"shard-{name}", new() { DelaySeconds = delay });
    }

    new Aws.AutoScaling.Group("web", new()
    {
        MinSize = 1,
        MaxSize = 2,
        VpcZoneIdentifiers = new[] { zone, "subnet-2" },
        Tags = new[]
        {
            new Aws.AutoScaling.Inputs.GroupTagArgs { Key = "zone", Value = zone, PropagateAtLaunch = true },
        },
    });

    new Aws.AutoScaling.Policy("load", new()
    {
        AutoscalingGroupName = "web",
        TargetTrackingConfiguration = new Aws.AutoScaling.Inputs.PolicyTargetTrackingConfigurationArgs { TargetValue = 50 },
    });
});
