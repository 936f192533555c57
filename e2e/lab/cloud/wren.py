"""The account from which the cases named shop-* import: the managed services of a small web shop."""

import io
import json
import zipfile

import aws

REGIONAL = "us-east-1:123456789012"
FUNCTION = f"arn:aws:lambda:{REGIONAL}:function:wren-resize"
TOPIC = f"arn:aws:sns:{REGIONAL}:wren-orders"
ROLE = "arn:aws:iam::123456789012:role/wren-service"
TAGS = {"team": "shop"}

# AWS reports these for every application load balancer and target group, and moto only once they are set.
BALANCER_DEFAULTS = {
    "client_keep_alive.seconds": "3600",
    "connection_logs.s3.enabled": "false",
    "routing.http.desync_mitigation_mode": "defensive",
    "routing.http.drop_invalid_header_fields.enabled": "false",
    "routing.http.preserve_host_header.enabled": "false",
    "routing.http.x_amzn_tls_version_and_cipher_suite.enabled": "false",
    "routing.http.xff_client_port.enabled": "false",
    "routing.http.xff_header_processing.mode": "append",
    "routing.http2.enabled": "true",
    "waf.fail_open.enabled": "false",
    "zonal_shift.config.enabled": "false",
}
TARGET_DEFAULTS = {
    "target_group_health.dns_failover.minimum_healthy_targets.count": "off",
    "target_group_health.dns_failover.minimum_healthy_targets.percentage": "off",
    "target_group_health.unhealthy_state_routing.minimum_healthy_targets.count": "1",
    "target_group_health.unhealthy_state_routing.minimum_healthy_targets.percentage": "off",
}


def create():
    """Makes the resources, and returns the present id for each recorded id that moto draws at random."""
    vpc = aws.vpc("10.44.0.0/16")
    subnets = [aws.subnet(vpc, f"10.44.{number}.0/24", f"us-east-1{zone}") for number, zone in enumerate("ab")]
    group = aws.security_group(vpc, "wren-api", "API tasks", {8080: "10.44.0.0/16"})
    ids = {
        "vpc-27033aafc83b36bb7": vpc,
        "subnet-68d884c361e2c1d68": subnets[0],
        "subnet-c0220e3956c07d0a9": subnets[1],
        "sg-be9c06146342f3e09": group,
    }
    ids |= access() | data() | messages() | edge(vpc, subnets)
    containers(subnets, group)
    functions()
    return ids


def access():
    iam, cognito, kms = aws.client("iam"), aws.client("cognito-idp"), aws.client("kms")
    trust = aws.allow(Principal={"Service": "lambda.amazonaws.com"}, Action="sts:AssumeRole")
    iam.create_role(RoleName="wren-service", AssumeRolePolicyDocument=trust)
    iam.create_user(UserName="wren-ci", Path="/robots/", Tags=aws.tag_list(TAGS))
    key = kms.create_key(Description="Order data", KeyUsage="ENCRYPT_DECRYPT")["KeyMetadata"]["KeyId"]
    kms.enable_key_rotation(KeyId=key)
    kms.create_alias(AliasName="alias/wren-orders", TargetKeyId=key)
    pool = cognito.create_user_pool(
        PoolName="wren-customers",
        UsernameAttributes=["email"],
        AutoVerifiedAttributes=["email"],
        DeletionProtection="ACTIVE",
        Policies={"PasswordPolicy": {"MinimumLength": 12, "RequireNumbers": True, "TemporaryPasswordValidityDays": 3}},
    )["UserPool"]["Id"]
    client = cognito.create_user_pool_client(
        UserPoolId=pool,
        ClientName="storefront",
        GenerateSecret=False,
        RefreshTokenValidity=14,
        ExplicitAuthFlows=["ALLOW_USER_SRP_AUTH", "ALLOW_REFRESH_TOKEN_AUTH"],
    )["UserPoolClient"]["ClientId"]
    return {
        "d093c97e-63cf-4ddc-a959-24c9eccc0831": key,
        "us-east-1_7df2af0c1cc240be8bac8ca0708f8a95": pool,
        "3616e387344449d59d12955e30": client,
    }


def data():
    dynamodb, kinesis, efs, s3 = (aws.client(name) for name in ("dynamodb", "kinesis", "efs", "s3"))
    for name, protected in {"carts": False, "orders": True}.items():
        dynamodb.create_table(
            TableName=f"wren-{name}",
            AttributeDefinitions=[{"AttributeName": "id", "AttributeType": "S"}],
            KeySchema=[{"AttributeName": "id", "KeyType": "HASH"}],
            BillingMode="PAY_PER_REQUEST",
            DeletionProtectionEnabled=protected,
            Tags=aws.tag_list(TAGS),
        )
    dynamodb.update_time_to_live(
        TableName="wren-carts", TimeToLiveSpecification={"Enabled": True, "AttributeName": "expires"}
    )
    kinesis.create_stream(StreamName="wren-clicks", ShardCount=2)
    kinesis.increase_stream_retention_period(StreamName="wren-clicks", RetentionPeriodHours=72)
    files = efs.create_file_system(CreationToken="wren-media", Encrypted=True, ThroughputMode="elastic")["FileSystemId"]
    efs.put_lifecycle_configuration(FileSystemId=files, LifecyclePolicies=[{"TransitionToIA": "AFTER_30_DAYS"}])
    volume = aws.client("ec2").create_volume(
        AvailabilityZone="us-east-1a", Size=200, VolumeType="gp3", **aws.tagged("volume", Name="search", Backup="daily")
    )["VolumeId"]
    s3.create_bucket(Bucket="wren-media")
    s3.put_bucket_versioning(Bucket="wren-media", VersioningConfiguration={"Status": "Enabled"})
    s3.put_public_access_block(
        Bucket="wren-media",
        PublicAccessBlockConfiguration=dict.fromkeys(
            ["BlockPublicAcls", "IgnorePublicAcls", "BlockPublicPolicy", "RestrictPublicBuckets"], True
        ),
    )
    aws.client("rds").create_db_cluster(
        DBClusterIdentifier="wren-catalog",
        Engine="aurora-postgresql",
        EngineVersion="16.4",
        DatabaseName="catalog",
        MasterUsername="wren",
        MasterUserPassword="fixture-Heron-42-not-real",
        BackupRetentionPeriod=14,
        DeletionProtection=True,
        StorageEncrypted=True,
        KmsKeyId=aws.client("kms").describe_key(KeyId="alias/wren-orders")["KeyMetadata"]["Arn"],
    )
    aws.client("backup").create_backup_vault(BackupVaultName="wren-nightly")
    return {"fs-3f05857d": files, "vol-bf3cbd01821499c55": volume}


def containers(subnets, group):
    ecr, ecs = aws.client("ecr"), aws.client("ecs")
    for name, mutability in {"api": "IMMUTABLE", "worker": "MUTABLE"}.items():
        ecr.create_repository(
            repositoryName=f"wren/{name}", imageTagMutability=mutability, imageScanningConfiguration={"scanOnPush": True}
        )
    selection = {"tagStatus": "any", "countType": "imageCountMoreThan", "countNumber": 50}
    rule = {"rulePriority": 1, "description": "Keep the latest", "selection": selection, "action": {"type": "expire"}}
    ecr.put_lifecycle_policy(repositoryName="wren/api", lifecyclePolicyText=json.dumps({"rules": [rule]}))
    ecs.create_cluster(clusterName="wren", settings=[{"name": "containerInsights", "value": "enabled"}])
    container = {
        "name": "api",
        "image": "wren/api:4.2",
        "memory": 512,
        "essential": True,
        "portMappings": [{"containerPort": 8080, "hostPort": 8080, "protocol": "tcp"}],
        "environment": [{"name": "MODE", "value": "live"}, {"name": "CURRENCY", "value": "EUR"}],
    }
    ecs.register_task_definition(family="wren-api", networkMode="awsvpc", containerDefinitions=[container])
    network = {"subnets": subnets, "securityGroups": [group], "assignPublicIp": "DISABLED"}
    ecs.create_service(
        cluster="wren",
        serviceName="api",
        taskDefinition="wren-api:1",
        desiredCount=3,
        networkConfiguration={"awsvpcConfiguration": network},
    )


def functions():
    code = io.BytesIO()
    with zipfile.ZipFile(code, "w") as archive:
        archive.writestr(zipfile.ZipInfo("resize.py"), "def handle(event, context): pass\n")
    aws.client("s3").put_object(Bucket="wren-media", Key="code/resize.zip", Body=code.getvalue())
    aws.client("lambda").create_function(
        FunctionName="wren-resize",
        Runtime="python3.12",
        Handler="resize.handle",
        Role=ROLE,
        Code={"S3Bucket": "wren-media", "S3Key": "code/resize.zip"},
        Timeout=30,
        MemorySize=512,
        Environment={"Variables": {"QUALITY": "80", "WIDTH": "1200"}},
    )


def messages():
    sns, events = aws.client("sns"), aws.client("events")
    sns.create_topic(Name="wren-orders", Attributes={"DisplayName": "Orders"}, Tags=aws.tag_list(TAGS))
    aws.queue("wren-packing", TAGS)
    subscription = sns.subscribe(
        TopicArn=TOPIC,
        Protocol="sqs",
        Endpoint=f"arn:aws:sqs:{REGIONAL}:wren-packing",
        Attributes={"RawMessageDelivery": "true", "FilterPolicy": json.dumps({"kind": ["paid", "amended"]})},
    )["SubscriptionArn"]
    events.put_rule(Name="wren-nightly", ScheduleExpression="cron(0 3 * * ? *)", State="DISABLED", Description="Paused")
    target = {"Id": "resize", "Arn": FUNCTION, "Input": '{"all": true, "dry": false}'}
    events.put_targets(Rule="wren-nightly", Targets=[target])
    return {"01b27838-679c-4a7e-927e-9a880d00cb2a": subscription.rpartition(":")[2]}


def edge(vpc, subnets):
    elb, route53 = aws.client("elbv2"), aws.client("route53")
    balancer = elb.create_load_balancer(Name="wren", Subnets=subnets)["LoadBalancers"][0]["LoadBalancerArn"]
    attributes = BALANCER_DEFAULTS | {"idle_timeout.timeout_seconds": "120"}
    elb.modify_load_balancer_attributes(LoadBalancerArn=balancer, Attributes=aws.tag_list(attributes))
    targets = elb.create_target_group(
        Name="wren-api", Protocol="HTTP", Port=8080, VpcId=vpc, TargetType="ip", HealthCheckPath="/ready"
    )["TargetGroups"][0]["TargetGroupArn"]
    attributes = TARGET_DEFAULTS | {"deregistration_delay.timeout_seconds": "30"}
    elb.modify_target_group_attributes(TargetGroupArn=targets, Attributes=aws.tag_list(attributes))
    listener = elb.create_listener(
        LoadBalancerArn=balancer,
        Protocol="HTTP",
        Port=80,
        DefaultActions=[{"Type": "forward", "TargetGroupArn": targets}],
    )["Listeners"][0]["ListenerArn"]
    zone = route53.create_hosted_zone(
        Name="wren.example", CallerReference="wren", HostedZoneConfig={"Comment": "Shop front"}
    )["HostedZone"]["Id"].rpartition("/")[2]
    record = {"Name": "www.wren.example", "Type": "CNAME", "TTL": 60, "ResourceRecords": [{"Value": "cdn.example"}]}
    route53.change_resource_record_sets(
        HostedZoneId=zone, ChangeBatch={"Changes": [{"Action": "CREATE", "ResourceRecordSet": record}]}
    )
    api = aws.client("apigatewayv2").create_api(
        Name="wren-hooks", ProtocolType="HTTP", Description="Payment hooks", DisableExecuteApiEndpoint=True
    )["ApiId"]
    return {
        "aae01f5accf471c6": balancer.rpartition("/")[2],
        "c0fd72937a191998": targets.rpartition("/")[2],
        "c72ff2c5dded2c77": listener.rpartition("/")[2],
        "SGIG3YKD8CEL7PQ6K8ABKB": zone,
        "njcagcrj": api,
    }
