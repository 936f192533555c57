using Pulumi;
using Pulumi.Aws.Sqs;

namespace Shop;

public sealed class WorkerArgs
{
    public int Delay { get; set; }
    public string Suffix { get; set; } = "-jobs";
}

public class Worker : ComponentResource
{
    public const int Retention = 600;

    public Worker(string name, WorkerArgs args) : base("shop:index:Worker", name)
    {
        new Queue(name + args.Suffix, new QueueArgs { DelaySeconds = args.Delay }, new() { Parent = this });
    }
}
