patch: tiny.yaml
chunks: 2
