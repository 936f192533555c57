"""The account from which testdata/cases/terraform-runs imports."""

import aws

RECORDED_SECRETS = "arn:aws:secretsmanager:us-east-1:123456789012:secret:larkspur/"
IMAGE = "ami-00056ab1a7d829465"


def create():
    """Makes the resources, and returns the present id for each recorded id that moto draws at random."""
    ids = network()
    ids |= compute(subnet=ids["subnet-42c4c095fbf317d60"], group=ids["sg-df6973abdfdae5c5d"])
    ids |= secrets()
    queues()
    storage()
    access()
    return ids


def network():
    ec2 = aws.client("ec2")
    cidr, anywhere = "10.42.0.0/16", "0.0.0.0/0"
    vpc = aws.vpc(cidr, Name="larkspur")
    ec2.modify_vpc_attribute(VpcId=vpc, EnableDnsHostnames={"Value": True})
    a, b, c = (
        aws.subnet(vpc, f"10.42.{number}.0/24", f"us-east-1{zone}", Name=f"larkspur-{zone}")
        for number, zone in enumerate("abc", 1)
    )
    ec2.modify_subnet_attribute(SubnetId=b, MapPublicIpOnLaunch={"Value": True})
    web = aws.security_group(vpc, "larkspur-web", "Web tier", {443: anywhere, 80: anywhere, 22: cidr})
    admin = aws.security_group(vpc, "larkspur-admin", "created by hand in the console", {22: "10.9.0.0/16"})
    ssh = aws.security_group(vpc, "larkspur-ssh", "ssh", {22: "10.8.0.0/16"})
    return {
        "vpc-27033aafc83b36bb7": vpc,
        "subnet-42c4c095fbf317d60": a,
        "subnet-d6722197971ffac85": b,
        "subnet-230b73102e5a27c54": c,
        "sg-717c7bf8673a00093": web,
        "sg-c305dbd341c9c8dfc": admin,
        "sg-df6973abdfdae5c5d": ssh,
    }


def compute(subnet, group):
    uplink = aws.interface(subnet, group, PrivateIpAddress="10.42.1.20", Description="gateway uplink")
    gateway = aws.instance(IMAGE, aws.attached_to(uplink), Name="gateway")
    in_subnet = {"SubnetId": subnet, "SecurityGroupIds": [group]}
    bastion = aws.instance(IMAGE, in_subnet, Name="bastion", Backup="True")
    reports = aws.instance(IMAGE, in_subnet, Name="reports", Backup="True")
    template = aws.launch_template("larkspur-node", ImageId=IMAGE, InstanceType="t3.small", SecurityGroupIds=[group])
    aws.autoscaling_group(
        "larkspur-platform", template, subnet, {"Name": "platform"}, MaxSize=2, HealthCheckGracePeriod=300
    )
    aws.autoscaling_group(
        "larkspur-batch",
        template,
        subnet,
        {"Name": "batch", "CostCentre": "4471"},
        MaxSize=8,
        HealthCheckGracePeriod=90,
        TerminationPolicies=["OldestInstance"],
        NewInstancesProtectedFromScaleIn=True,
    )
    return {
        "eni-1499c55d2e68c1e6d": uplink,
        "i-6cf2d17792fec04f9": gateway,
        "i-4eed0d6a27d1dbf92": bastion,
        "i-bebbaf9c6420f0ac1": reports,
        "lt-6099625268aae01f5": template,
    }


def secrets():
    aws.client("ssm").put_parameter(
        Name="/larkspur/api-token", Type="SecureString", Value="fixture-token-live-not-real"
    )
    manager = aws.client("secretsmanager")
    signing = manager.create_secret(Name="larkspur/signing", Description="JWT signing key")
    webhook = manager.create_secret(
        Name="larkspur/webhook", Description="Rotated by the payments team", Tags=aws.tag_list({"team": "payments"})
    )
    return {RECORDED_SECRETS + "signing-BZVPaF": signing["ARN"], RECORDED_SECRETS + "webhook-eidzNb": webhook["ARN"]}


def queues():
    for name, attributes in {
        "orders": {"VisibilityTimeout": 120, "MessageRetentionPeriod": 1209600, "ReceiveMessageWaitTimeSeconds": 20},
        "refunds": {"VisibilityTimeout": 60, "DelaySeconds": 15},
        "audit": {"VisibilityTimeout": 60},
    }.items():
        aws.queue(f"larkspur-{name}", {"team": "payments"}, MaximumMessageSize=262144, **attributes)


def storage():
    logs, s3 = aws.client("logs"), aws.client("s3")
    for name, days in {"/larkspur/shard-0": 30, "/larkspur/shard-1": 365}.items():
        logs.create_log_group(logGroupName=name)
        logs.put_retention_policy(logGroupName=name, retentionInDays=days)
    for name in ("larkspur-assets", "larkspur-exports"):
        s3.create_bucket(Bucket=name)
        s3.put_object(Bucket=name, Key="a.txt", Body=b"x")
    aws.client("rds").create_db_instance(
        DBInstanceIdentifier="larkspur-ledger",
        DBInstanceClass="db.t3.micro",
        DBName="ledger",
        Engine="postgres",
        EngineVersion="16.3",
        AllocatedStorage=20,
        MasterUsername="ledger",
        MasterUserPassword="fixture-Heron-42-not-real",
        BackupRetentionPeriod=7,
        DeletionProtection=True,
        CopyTagsToSnapshot=True,
        AutoMinorVersionUpgrade=True,
    )


def access():
    def trust(*services):
        return aws.allow(Principal={"Service": list(services)}, Action=["sts:AssumeRole"])

    iam = aws.client("iam")
    iam.create_role(
        RoleName="larkspur-deployer",
        AssumeRolePolicyDocument=trust("ec2.amazonaws.com", "codebuild.amazonaws.com"),
        MaxSessionDuration=14400,
        Description="CI deployments",
    )
    iam.create_role(RoleName="larkspur-fn", AssumeRolePolicyDocument=trust("lambda.amazonaws.com"))
    read = aws.allow(Action=["s3:ListBucket", "s3:GetObject"], Resource=["arn:aws:s3:::larkspur-assets/*"])
    write = aws.allow(Action=["s3:PutObject", "s3:AbortMultipartUpload"], Resource="arn:aws:s3:::larkspur-exports/*")
    iam.create_policy(PolicyName="larkspur-read", PolicyDocument=read)
    iam.create_policy(PolicyName="larkspur-write", PolicyDocument=write)
