import a2a.types as t


class Ledger:
    NAME = 'Ledger'


def card():
    sso = t.OAuth2SecurityScheme(
        flows=t.OAuthFlows(
            client_credentials=t.ClientCredentialsOAuthFlow(
                tokenUrl='https://id.example.com/token',
                scopes={'books_read': 'Read the books', 'books_write': 'Post entries'},
            )
        )
    )
    return t.AgentCard(
        name=Ledger.NAME,
        description='Keeps the books.',
        version='2.0.0',
        url='https://ledger.example.com/a2a',
        additional_interfaces=[t.AgentInterface(url='https://ledger.example.com/a2a', transport=t.TransportProtocol.jsonrpc)],
        capabilities={'streaming': 'yes', 'push_notifications': None},
        security_schemes={
            'company_sso': t.SecurityScheme(root=sso),
            'key': t.APIKeySecurityScheme(in_=t.In.header, name='X-Key'),
        },
        security=[{'company_sso': ['books_read']}, {'key': []}],
        default_input_modes=['text/plain'],
        defaultOutputModes=['text/plain'],
        skills=[t.AgentSkill.model_validate({'id': 'post', 'name': 'Post', 'description': 'Posts an entry.', 'tags': ['books']})],
    )
