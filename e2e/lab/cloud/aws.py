"""Short ways to make the resources that both accounts have. Each returns the new resource's id."""

import functools
import json

import boto3

client = functools.cache(boto3.client)


def tag_list(tags):
    return [{"Key": key, "Value": value} for key, value in tags.items()]


def tagged(kind, **tags):
    """The arguments that tag a new EC2 resource."""
    return {"TagSpecifications": [{"ResourceType": kind, "Tags": tag_list(tags)}]} if tags else {}


def allow(**statement):
    """An IAM policy of one statement."""
    return json.dumps({"Version": "2012-10-17", "Statement": [{"Effect": "Allow", **statement}]})


def vpc(cidr, **tags):
    return client("ec2").create_vpc(CidrBlock=cidr, **tagged("vpc", **tags))["Vpc"]["VpcId"]


def subnet(vpc_id, cidr, zone, **tags):
    made = client("ec2").create_subnet(VpcId=vpc_id, CidrBlock=cidr, AvailabilityZone=zone, **tagged("subnet", **tags))
    return made["Subnet"]["SubnetId"]


def security_group(vpc_id, name, description, ingress):
    """ingress maps each open TCP port to the range that may reach it."""
    ec2 = client("ec2")
    group = ec2.create_security_group(VpcId=vpc_id, GroupName=name, Description=description)["GroupId"]
    for port, cidr in ingress.items():
        rule = {"IpProtocol": "tcp", "FromPort": port, "ToPort": port, "IpRanges": [{"CidrIp": cidr}]}
        ec2.authorize_security_group_ingress(GroupId=group, IpPermissions=[rule])
    return group


def interface(subnet_id, group, **settings):
    made = client("ec2").create_network_interface(SubnetId=subnet_id, Groups=[group], **settings)
    return made["NetworkInterface"]["NetworkInterfaceId"]


def attached_to(interface_id):
    """The arguments that give a new instance an existing interface."""
    return {"NetworkInterfaces": [{"NetworkInterfaceId": interface_id, "DeviceIndex": 0}]}


def instance(image, network, **tags):
    made = client("ec2").run_instances(
        ImageId=image, InstanceType="t3.micro", MinCount=1, MaxCount=1, **network, **tagged("instance", **tags)
    )
    return made["Instances"][0]["InstanceId"]


def launch_template(name, **data):
    made = client("ec2").create_launch_template(LaunchTemplateName=name, LaunchTemplateData=data)
    return made["LaunchTemplate"]["LaunchTemplateId"]


def autoscaling_group(name, template, subnet_id, tags, **settings):
    client("autoscaling").create_auto_scaling_group(
        AutoScalingGroupName=name,
        LaunchTemplate={"LaunchTemplateId": template, "Version": "$Latest"},
        VPCZoneIdentifier=subnet_id,
        MinSize=0,
        DesiredCapacity=0,
        HealthCheckType="EC2",
        Tags=[tag | {"PropagateAtLaunch": True} for tag in tag_list(tags)],
        **settings,
    )
    return name


def queue(name, tags, **attributes):
    attributes = {key: str(value) for key, value in attributes.items()}
    return client("sqs").create_queue(QueueName=name, Attributes=attributes, tags=tags)["QueueUrl"]
