package form

import "testing"

func TestTypeIn(t *testing.T) {
	for _, test := range []struct {
		token, in string
		want      bool
	}{
		{"aws:sqs/queue:Queue", "@pulumi/aws/sqs/queue", true},
		{"aws:lambda/function:Function", "pulumi_aws.lambda_", true},
		{"aws:index/sqsQueue:SqsQueue", "./sdks/aws", true},
		{"aws:ec2/vpc:Vpc", "@pulumi/awsx.ec2", false},
		{"aws:ec2/vpc:Vpc", "@pulumi/aws-native.ec2", false},
		{"aws:rds/instance:Instance", "Pulumi.Aws.Ec2", false},
		{"azure-native:storage:StorageAccount", "github.com/pulumi/pulumi-azure-native-sdk/storage/v3", true},
		{"azure:storage/account:Account", "Pulumi.AzureNative.Storage", false},
		{"kubernetes:rbac.authorization.k8s.io/v1:Role", "com.pulumi.kubernetes.rbac.v1", true},
		{"kubernetes:autoscaling/v1:HorizontalPodAutoscaler", "pulumi_kubernetes.autoscaling.v2", false},
		{"pulumi:providers:aws", "@pulumi/aws", true},
	} {
		if got := ParseType(test.token).In(test.in); got != test.want {
			t.Errorf("%s in %s: got %v", test.token, test.in, got)
		}
	}
}
