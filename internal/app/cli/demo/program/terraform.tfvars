ci_session = 3600

bastion = {
  ami    = "ami-00056ab1a7d829465"
  subnet = "subnet-42c4c095fbf317d60"
  group  = "sg-df6973abdfdae5c5d"
}
