package main

import sdk "github.com/a2aproject/a2a-go/a2a"

var legacy = sdk.AgentCard{
	Name:                 "Ledger",
	Description:          "Keeps the books.",
	Version:              "2.0.0",
	ProtocolVersion:      string(sdk.Version),
	URL:                  "https://ledger.example.com/a2a",
	PreferredTransport:   sdk.TransportProtocolJSONRPC,
	AdditionalInterfaces: []sdk.AgentInterface{{URL: "https://ledger.example.com/a2a", Transport: "JSONRPC"}},
	Capabilities:         sdk.AgentCapabilities{Streaming: true},
	SecuritySchemes: sdk.NamedSecuritySchemes{
		"company_sso": sdk.OAuth2SecurityScheme{
			Flows: sdk.OAuthFlows{
				ClientCredentials: &sdk.ClientCredentialsOAuthFlow{
					TokenURL: "https://id.example.com/token",
					Scopes:   map[string]string{"books_read": "Read the books", "books_write": "Post entries"},
				},
			},
		},
		"key": sdk.APIKeySecurityScheme{In: sdk.APIKeySecuritySchemeInHeader, Name: "X-Key"},
	},
	Security:           []sdk.SecurityRequirements{{"company_sso": {"books_read"}}, {"key": {}}},
	DefaultInputModes:  []string{"text/plain"},
	DefaultOutputModes: []string{"text/plain"},
	Skills:             []sdk.AgentSkill{{ID: "post", Name: "Post", Description: "Posts an entry.", Tags: []string{"books"}}},
}
