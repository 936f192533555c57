package naming

import "testing"

func TestPython(t *testing.T) {
	for name, want := range map[string]string{
		"name": "name", "kmsKeyId": "kms_key_id", "ipv6CidrBlock": "ipv6_cidr_block", "s3Bucket": "s3_bucket",
		"podIPs": "pod_ips", "SHA256Hash": "sha256_hash", "diskIOPSReadWrite": "disk_iops_read_write",
		"podCIDR": "pod_cidr", "enableHTTP2": "enable_http2", "already_snake": "already_snake",
	} {
		if got := Python(name); got != want {
			t.Errorf("Python(%q) = %q, want %q", name, got, want)
		}
	}
}
