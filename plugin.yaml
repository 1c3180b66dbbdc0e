name: bulkhead
version: 0.1.0
description: "Long-term memory for a bot in many chats: one sealed SQLite file for each."
kind: standalone
pip_dependencies:
  - cryptography>=46
  - filelock>=3.29.5
  - httpx>=0.27
  - icu4py>=1.2
  - markdown-it-py>=2.2
  - msgpack>=1
  - numpy>=1.26
  - opencc>=1.1.9
  - pydantic>=2.10
  - pystemmer>=3.1
  - python-dotenv>=1
  - pyyaml>=6
  - regex>=2024.4.16
  - rich>=13
  - ruamel.yaml>=0.18
  - wordfreq>=3.1
