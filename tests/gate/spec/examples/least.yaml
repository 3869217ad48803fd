protocolVersions: ["2025-03-26"]
