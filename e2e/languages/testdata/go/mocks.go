// The command runs the program under Pulumi's mocks, and prints each resource that it registers.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

type mocks struct{}

func (mocks) NewResource(args pulumi.MockResourceArgs) (string, resource.PropertyMap, error) {
	if !args.Custom {
		return "", nil, nil
	}
	return args.Name, args.Inputs, json.NewEncoder(os.Stdout).Encode(map[string]any{
		"name":          args.Name,
		"inputs":        args.Inputs.Mappable(),
		"ignoreChanges": args.RegisterRPC.GetIgnoreChanges(),
	})
}

func (mocks) Call(args pulumi.MockCallArgs) (resource.PropertyMap, error) { return args.Args, nil }

func main() {
	if err := pulumi.RunErr(program, pulumi.WithMocks("shop", os.Getenv("PULUMI_STACK"), mocks{})); err != nil {
		log.Fatal(err)
	}
}
