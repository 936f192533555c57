// Runs the compiled program under Pulumi's mocks, and prints each resource that it registers.
const pulumi = require("@pulumi/pulumi");
const { MockMonitor } = require("@pulumi/pulumi/runtime/mocks");

const register = MockMonitor.prototype.registerResource;
MockMonitor.prototype.registerResource = function (request, done) {
    if (request.getCustom()) {
        console.log(JSON.stringify({
            name: request.getName(),
            inputs: request.getObject().toJavaScript(),
            ignoreChanges: request.getIgnorechangesList(),
        }));
    }
    return register.call(this, request, done);
};

pulumi.runtime.setMocks({
    newResource: ({ name, inputs }) => ({ id: name, state: inputs }),
    call: ({ inputs }) => inputs,
}, "shop", process.env.PULUMI_STACK).then(() => require("./bin/index.js"));
