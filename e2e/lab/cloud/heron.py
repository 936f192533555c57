"""The account from which testdata/cases/pulumi-runs imports."""

import aws

RECORDED_SECRET = "arn:aws:secretsmanager:us-east-1:123456789012:secret:heron/api-ckJhLf"
IMAGE = "ami-03cf127a"


def create():
    """Makes the resources, and returns the present id for each recorded id that moto draws at random."""
    ids = compute() | secrets()
    storage()
    roles()
    return ids


def compute():
    cidr = "10.40.0.0/16"
    vpc = aws.vpc(cidr)
    subnet = aws.subnet(vpc, "10.40.1.0/24", "us-east-1a")
    group = aws.security_group(vpc, "heron-web", "web tier, made by hand", {443: cidr, 80: cidr})
    interface = aws.interface(subnet, group)
    instance = aws.instance(IMAGE, aws.attached_to(interface), Backup="True")
    template = aws.launch_template("heron", ImageId=IMAGE, InstanceType="t3.micro")
    aws.autoscaling_group(
        "heron-workers", template, subnet, {"Name": "heron worker"}, MaxSize=2, HealthCheckGracePeriod=300
    )
    return {
        "vpc-9e9ae281882deb0c2": vpc,
        "subnet-4040d942433290aba": subnet,
        "sg-6e59ba6715f5ec878": group,
        "eni-3465b21d9a55fe4ba": interface,
        "i-616b1e66ff2e6db56": instance,
        "lt-07893684d57e65ab1": template,
    }


def secrets():
    secret = aws.client("secretsmanager").create_secret(
        Name="heron/api", Description="partner API token", SecretString="fake-live-token-1"
    )
    aws.client("ssm").put_parameter(Name="/heron/db/password", Type="SecureString", Value="fake-live-password")
    return {RECORDED_SECRET: secret["ARN"], "82fc543d-c3cf-4b90-941e-f6d4e650f973": secret["VersionId"]}


def storage():
    tags = {"team": "billing", "app.example/tier": "gold"}
    aws.queue("heron-jobs", tags, VisibilityTimeout=120, MessageRetentionPeriod=1209600, DelaySeconds=5)
    aws.client("s3").create_bucket(Bucket="heron-assets")


def roles():
    trust = aws.allow(Principal={"Service": ["ec2.amazonaws.com", "lambda.amazonaws.com"]}, Action="sts:AssumeRole")
    for name, seconds in {"heron-runner": 7200, "heron-deployer": 3600}.items():
        aws.client("iam").create_role(RoleName=name, AssumeRolePolicyDocument=trust, MaxSessionDuration=seconds)
