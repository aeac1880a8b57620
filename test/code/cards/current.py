from a2a import types
from a2a.types import AgentCard, AgentInterface, AgentSkill, SecurityRequirement, SecurityScheme, StringList
from a2a.utils.constants import PROTOCOL_VERSION_1_0, TransportProtocol

SSO = 'company_sso'
MODES = ['text/plain']

post = AgentSkill(
    id='post',
    name='Post',
    description='Posts ' 'an entry.',
    tags=('books',),
    security_requirements=[SecurityRequirement(schemes={SSO: StringList(list=['books_read', 'books_write'])})],
)

card = AgentCard(
    name='Ledger',
    description="""Keeps the books.""",
    version='2.0.0',
    provider=dict(organization='Example', url='https://example.com'),
    documentation_url='https://example.com/docs',
    icon_url=None,
    supported_interfaces=[
        AgentInterface(url='https://ledger.example.com/a2a', protocol_binding='JSONRPC', protocol_version='1.0'),
        {'url': 'https://ledger.example.com/rest', 'protocol_binding': TransportProtocol.HTTP_JSON, 'protocol_version': PROTOCOL_VERSION_1_0},
    ],
    capabilities=types.AgentCapabilities(
        streaming=True,  # over SSE
        extensions=[types.AgentExtension(uri='https://example.com/ext/audit/v1', required=True)],
    ),
    security_schemes={
        SSO: SecurityScheme(
            oauth2_security_scheme=types.OAuth2SecurityScheme(
                flows=types.OAuthFlows(
                    authorization_code=types.AuthorizationCodeOAuthFlow(
                        authorization_url='https://id.example.com/authorize',
                        token_url='https://id.example.com/token',
                        scopes={'books_read': 'Read the books', 'books_write': 'Post entries'},
                        pkce_required=True,
                    )
                )
            )
        ),
        'key': SecurityScheme(api_key_security_scheme=types.APIKeySecurityScheme(location='header', name='X-Key')),
    },
    security_requirements=[{'schemes': {SSO: {'list': ['books_read']}}}],
    default_input_modes=MODES,
    default_output_modes=MODES,
    skills=[post],
)
