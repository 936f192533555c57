package shop;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.aws.autoscaling.Group;
import com.pulumi.aws.autoscaling.GroupArgs;
import com.pulumi.aws.autoscaling.Policy;
import com.pulumi.aws.autoscaling.PolicyArgs;
import com.pulumi.aws.autoscaling.inputs.GroupTagArgs;
import com.pulumi.aws.autoscaling.inputs.PolicyTargetTrackingConfigurationArgs;
import com.pulumi.aws.sqs.Queue;
import com.pulumi.aws.sqs.QueueArgs;
import com.pulumi.resources.CustomResourceOptions;
import java.util.List;
import java.util.Map;
import shop.parts.Worker;

public class App {
    record Shard(String name, int delay) {}

    private static final List<Shard> SHARDS = List.of(new Shard("north", 1), new Shard("south", 1));

    public static void main(String[] args) {
        Pulumi.run(App::stack);
    }

    public static void stack(Context ctx) {
        var config = ctx.config();
        var shared = CustomResourceOptions.builder().ignoreChanges("policy").build();
        var zone = "subnet-1";

        // new Queue("orders",
        new Queue("orders", QueueArgs.builder()
            .name("orders")
            .visibilityTimeoutSeconds(30) // the default
            .tags(Map.of("team", "shop", "stale", "yes"))
            .build());

        new Queue("bare");

        new Queue("audit", QueueArgs.builder()
            .name(String.format("%s-audit", ctx.stackName()))
            .visibilityTimeoutSeconds(config.requireInteger("timeout"))
            .receiveWaitTimeSeconds(config.getInteger("wait").orElse(2))
            .maxMessageSize(2048)
            .messageRetentionSeconds(Worker.RETENTION)
            .build(), shared);

        new Worker("mail", 3);
        new Worker("print", 3);

        for (var shard : SHARDS) {
            new Queue("shard-" + shard.name(), QueueArgs.builder().delaySeconds(shard.delay()).build());
        }

        new Group("web", GroupArgs.builder()
            .minSize(1)
            .maxSize(2)
            .vpcZoneIdentifiers(zone, "subnet-2")
            .tags(GroupTagArgs.builder().key("zone").value(zone).propagateAtLaunch(true).build())
            .build());

        new Policy("load", PolicyArgs.builder()
            .autoscalingGroupName("web")
            .targetTrackingConfiguration(PolicyTargetTrackingConfigurationArgs.builder().targetValue(50.0).build())
            .build());
    }
}
