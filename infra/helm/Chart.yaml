apiVersion: v2
name: berth
description: A self-hosted, multi-tenant host for MCP servers
type: application
version: 0.1.0
appVersion: 0.1.0
# User namespaces and `procMount` are on by default from here.
kubeVersion: '>=1.33.0-0'
