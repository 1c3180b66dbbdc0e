name: bulkhead
version: 0.2.0
description: "Long-term memory for a bot in many chats: one sealed SQLite file for each."
kind: standalone
requires_hermes: ">=0.19.0"
provides_hooks: [pre_gateway_dispatch, pre_llm_call, subagent_start, transform_llm_output]
provides_middleware: [tool_execution, llm_request]
pip_dependencies:
  - cachetools>=5.3,<9
  - cryptography>=46,<60
  - filelock>=3.29.5,<5
  - httpx>=0.27,<1
  - icu4py>=1.2,<2
  - jieba>=0.42.1,<0.43
  - markdown-it-py>=2.2,<5
  - msgpack>=1,<2
  - numpy>=1.26,<3
  - opencc>=1.1.9,<2
  - pydantic>=2.10,<3
  - pystemmer>=3.1,<4
  - python-dotenv>=1,<2
  - pyyaml>=6,<7
  - regex>=2024.4.16,<2030
  - rich>=13,<16
  - ruamel.yaml>=0.18,<0.20
  - snowballstemmer>=3.1,<4
  - wordfreq>=3.1,<4
