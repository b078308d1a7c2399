telemetry: "off"
extends: [recommended-strict]
apis:
  puzzled:
    root: openapi.yaml
