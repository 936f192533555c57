package com.pulumi.resources;

public class ComponentResource {
    public ComponentResource(String type, String name) {}
}
