// A stand-in for Pulumi's SDK.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Text.Json;
using System.Threading.Tasks;

namespace Pulumi;

public class Input
{
    internal object Value;
}

public class Input<T> : Input
{
    public static implicit operator Input<T>(T value) => new() { Value = value };
}

public class InputList<T> : List<Input<T>>
{
    public static implicit operator InputList<T>(T[] values)
    {
        var list = new InputList<T>();
        list.AddRange(values.Select(value => (Input<T>)value));
        return list;
    }
}

public class InputMap<T> : Dictionary<string, Input<T>> { }

public class Deployment
{
    public static Deployment Instance => new();
    public string StackName => Environment.GetEnvironmentVariable("PULUMI_STACK");
    public static Task<int> RunAsync(Action program) => Task.Run(() => { program(); return 0; });
}

public class Config
{
    public T RequireObject<T>(string key) => JsonSerializer.Deserialize<T>(
        JsonSerializer.Deserialize<Dictionary<string, string>>(Environment.GetEnvironmentVariable("PULUMI_CONFIG")).GetValueOrDefault("shop:" + key, "null"));
    public int? GetInt32(string key) => RequireObject<int?>(key);
    public int RequireInt32(string key) => RequireObject<int>(key);
}

public class CustomResourceOptions
{
    public ComponentResource Parent { get; set; }
    public List<string> IgnoreChanges { get; set; } = new();
    public static CustomResourceOptions Merge(CustomResourceOptions a, CustomResourceOptions b) => new() { IgnoreChanges = [.. a.IgnoreChanges, .. b.IgnoreChanges] };
}

public class ComponentResource(string type, string name) { }

public class CustomResource
{
    protected CustomResource(string name, object args, CustomResourceOptions options) =>
        Console.WriteLine(JsonSerializer.Serialize(new { name, inputs = Wire(args), ignoreChanges = options?.IgnoreChanges }));

    private static object Wire(object value) => value switch
    {
        null or string or ValueType => value,
        Input input => Wire(input.Value),
        ICollection { Count: 0 } => null,
        IDictionary map => map.Keys.Cast<string>().ToDictionary(key => key, key => Wire(map[key])),
        IList list => list.Cast<object>().Select(Wire).ToList(),
        _ => value.GetType().GetProperties().Where(p => Wire(p.GetValue(value)) != null)
            .ToDictionary(p => JsonNamingPolicy.CamelCase.ConvertName(p.Name), p => Wire(p.GetValue(value))),
    };
}
