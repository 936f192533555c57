// Each form of the grammar. new Aws.Sqs.Queue("orders", new() {
global using System.Linq;
using System.Collections.Generic;
using static System.Math;
using Aws = Pulumi.Aws;

return await Deployment.RunAsync(async () =>
{
    #region it's (
    var text = $"{Get(")")} {when:yyyy//MM} {{ {size,4}" + $@"a""(\{name}" + '"' + "é 😀 a\tb\u00e9" + @"a""b\" + """
        new Aws.Sqs.Queue("orders", (
          indented
        """ + $$"""{"a": {{size}}}""";
    #endregion
    const int Small = 1_000, Mask = 0x1F, Less = -4;
    double[] rates = { 1.5, .5, 1e3, 2d };
    List<string> zones = ["a", "b", .. more];
    var (first, second) = (1, "b");
    using var file = Open(path: "a", mode: 2);

    var orders = new Aws.Sqs.Queue("orders", new()
    {
        DelaySeconds = config.GetInt32("delay") ?? 30, // half a minute
        Tags = { { "team", "shop" }, { "a", "b" } },
        Labels = new Dictionary<string, string> { ["a"] = "1", ["b"] = "2" },
        Zones = new[] { "a", "b" },
        Rules = { new Aws.Sqs.Inputs.RuleArgs { Port = 1, Open = true }, new() },
#if DEBUG
        Name = "debug",
#endif
    }, new CustomResourceOptions { Protect = true, IgnoreChanges = { "a", "b" } });

    foreach (var (key, value) in table) if (key is not null and not "a") continue; else if (!done) break; else size = (int)-rate;
    for (int i = 0, j = 1; i < rates.Length && j > 0; i++, --j) size >>= rates[i..^1]?[0] ?? owner!.Size;
    do size--; while (size > 0 ? pair is Tier { Size: > 1, Name: var name } tier : table.TryGetValue("a", out var found));
    switch (size) { case 1: case 2 when done: Run(1, 2); break; default: throw new Failure("a", null); }
    var kind = zone switch { "north" or "south" => 1, Zone.East => 2, _ => throw new Failure() };
    try { lock (table) { Run(); } } catch (Failure e) when (e.Code > 1) { throw; } catch { } finally { }
    var names = from z in zones where z != "a" orderby z descending select new { z, Size = z.Length };
    Sort<int, string>((a, b) => a - b, x => { return; }, typeof(List<>), default(int), tier with { Size = 2, Name = "a" }, pair as Tier);
    int Twice(int n, int m = 2) => n * m;
    return new Dictionary<string, object?> { ["name"] = orders.Name };
});

namespace Shop.Parts
{
    public enum Zone { North, South = 2, East }
    public record Tier(string Name, int Size = 2);
    public delegate void Handler(int a, int b);

    [Serializable, Owner("a", Size = 1)]
    public sealed partial class Oven<T, U>(string name, int size) : Base<T>(name, size), IDisposable where T : class, new()
    {
        private static readonly (int Low, int High) Range = (1, 2);
        [Input("size")] public Input<int>? Size { get; private set; } = 4;
        public required string Name { get => name; init { name = value; } }
        public bool Large => size > 8;
        public int this[int i, int j] => i + j;
        public static bool operator ==(Oven<T, U> a, Oven<T, U> b) => true;
        public Oven(string name, params string[] more) : this(name, 1) { }
        bool IEquatable<T>.Equals(T other) { return false; }
        IEnumerable<int> Sizes() { yield return 1; yield break; }
    }
}
