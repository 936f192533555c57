package shop.parts;

import com.pulumi.aws.sqs.*;
import com.pulumi.resources.ComponentResource;
import com.pulumi.resources.CustomResourceOptions;

public class Worker extends ComponentResource {
    public static final int RETENTION = 600;

    public Worker(String name, int delay) {
        this(name, delay, "-jobs");
    }

    public Worker(String name, int delay, String suffix) {
        super("shop:index:Worker", name);
        new Queue(name + suffix, QueueArgs.builder().delaySeconds(delay).build(), CustomResourceOptions.builder().parent(this).build());
    }
}
