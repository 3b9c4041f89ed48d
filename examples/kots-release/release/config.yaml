apiVersion: kots.io/v1beta1
kind: Config
metadata:
  name: shop
spec:
  groups:
    - name: settings
      title: Settings
      items:
        - name: replicas
          title: Web servers
          type: text
          default: "1"
        - name: db_password
          title: Database password
          type: password
