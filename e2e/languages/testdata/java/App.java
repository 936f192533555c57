package shop;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.aws.autoscaling.Group;
import com.pulumi.aws.autoscaling.GroupArgs;
import com.pulumi.aws.autoscaling.inputs.GroupTagArgs;
import com.pulumi.aws.secretsmanager.Secret;
import com.pulumi.aws.secretsmanager.SecretArgs;
import com.pulumi.aws.sqs.Queue;
import com.pulumi.aws.sqs.QueueArgs;
import com.pulumi.resources.CustomResourceOptions;
import java.util.Map;

public class App {
    public static void main(String[] args) {
        Pulumi.run(App::stack);
    }

    public static void stack(Context ctx) {
        var shared = CustomResourceOptions.builder().ignoreChanges("policy").build();
        var zone = "subnet-1";

        // new Queue("orders",
        new Queue("orders", QueueArgs.builder()
            .name("orders")
            .visibilityTimeoutSeconds(30) // the default
            .tags(Map.of("team", "shop", "stale", "yes"))
            .build());

        new Queue("bare");

        for (var i = 0; i < 2; i++) {
            new Queue("shard-" + i, QueueArgs.builder().delaySeconds(i).build(), shared);
        }

        new Secret("token", SecretArgs.builder()
            .description(String.join(" ", "the", "token"))
            .build(), CustomResourceOptions.builder().ignoreChanges("kmsKeyId").build());

        new Group("web", GroupArgs.builder()
            .minSize(1)
            .maxSize(2)
            .vpcZoneIdentifiers(zone, "subnet-2")
            .tags(GroupTagArgs.builder().key("zone").value(zone).propagateAtLaunch(true).build())
            .build());
    }
}
