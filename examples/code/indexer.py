"""A card built in code, with two faults to find: a listen address, and "text", which is no media type."""

import os

from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill

MODES = ['text']

index = AgentSkill(
    id='index',
    name='Index',
    description='Indexes a folder of documents.',
    tags=['search'],
)

card = AgentCard(
    name='Indexer',
    description='Makes documents searchable.',
    # Known only when the program runs, so no rule says anything about it.
    version=os.environ['RELEASE'],
    supported_interfaces=[
        AgentInterface(url='http://0.0.0.0:8080/a2a', protocol_binding='JSONRPC', protocol_version='1.0'),
    ],
    capabilities=AgentCapabilities(streaming=True),
    default_input_modes=MODES,
    default_output_modes=MODES,
    skills=[index],
)
