package main

import "github.com/a2aproject/a2a-go/v2/a2a"

const sso = a2a.SecuritySchemeName("company_sso")

var modes = []string{"text/plain"}

func card() *a2a.AgentCard {
	post := a2a.AgentSkill{
		ID:                   "post",
		Name:                 "Post",
		Description:          "Posts " + "an entry.",
		Tags:                 []string{"books"},
		SecurityRequirements: a2a.SecurityRequirementsOptions{{sso: {"books_read", "books_write"}}},
	}
	return &a2a.AgentCard{
		Name:             "Ledger",
		Description:      `Keeps the books.`,
		Version:          "2.0.0",
		Provider:         &a2a.AgentProvider{Org: "Example", URL: "https://example.com"},
		DocumentationURL: "https://example.com/docs",
		SupportedInterfaces: []*a2a.AgentInterface{
			a2a.NewAgentInterface("https://ledger.example.com/a2a", a2a.TransportProtocolJSONRPC),
			{URL: "https://ledger.example.com/rest", ProtocolBinding: a2a.TransportProtocolHTTPJSON, ProtocolVersion: a2a.Version},
		},
		Capabilities: a2a.AgentCapabilities{
			Streaming:  true, // over SSE
			Extensions: []a2a.AgentExtension{{URI: "https://example.com/ext/audit/v1", Required: true}},
		},
		SecuritySchemes: a2a.NamedSecuritySchemes{
			sso: a2a.OAuth2SecurityScheme{
				Flows: a2a.AuthorizationCodeOAuthFlow{
					AuthorizationURL: "https://id.example.com/authorize",
					TokenURL:         "https://id.example.com/token",
					Scopes:           map[string]string{"books_read": "Read the books", "books_write": "Post entries"},
					PKCERequired:     true,
				},
			},
			"key": a2a.APIKeySecurityScheme{Location: a2a.APIKeySecuritySchemeLocationHeader, Name: "X-Key"},
		},
		SecurityRequirements: a2a.SecurityRequirementsOptions{a2a.SecurityRequirements{sso: a2a.SecuritySchemeScopes{"books_read"}}},
		DefaultInputModes:    modes,
		DefaultOutputModes:   modes,
		Skills:               []a2a.AgentSkill{post},
		Signatures:           nil,
	}
}
