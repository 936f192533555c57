package com.pulumi.resources;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;

public class CustomResource {
    protected CustomResource(String name, Map<String, Object> args, CustomResourceOptions options) {
        System.out.println(json(Map.of("name", name, "inputs", args, "ignoreChanges", options.ignoreChanges())));
    }

    private static String json(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream().map(e -> json(e.getKey()) + ":" + json(e.getValue())).collect(joining(",", "{", "}"));
        } else if (value instanceof List<?> list) {
            return list.stream().map(CustomResource::json).collect(joining(",", "[", "]"));
        } else if (value instanceof Object[] array) {
            return json(List.of(array));
        } else if (value instanceof String text) {
            return text.chars().mapToObj(c -> String.format("\\u%04x", c)).collect(joining("", "\"", "\""));
        }
        return value.toString();
    }
}
