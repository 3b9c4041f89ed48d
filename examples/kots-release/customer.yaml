apiVersion: kots.io/v1beta1
kind: ConfigValues
spec:
  values:
    replicas:
      value: "3"
    db_password:
      valuePlaintext: only-an-example
