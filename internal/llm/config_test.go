package llm

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type environment map[string]string

func (e environment) get(name string) string { return e[name] }

func TestEachKeyGoesOnlyWhereItBelongs(t *testing.T) {
	const local, proxy = "http://local.test/v1", "https://proxy.test/v1"
	for name, c := range map[string]struct {
		given    Config
		env      environment
		url, key string
	}{
		"OpenAI by default":       {url: openAIURL, key: "openai"},
		"OpenAI by name":          {given: Config{BaseURL: openAIURL + "/"}, url: openAIURL + "/", key: "openai"},
		"OPENAI_BASE_URL":         {env: environment{"OPENAI_BASE_URL": proxy}, url: proxy, key: "openai"},
		"SKILLPLS_BASE_URL":       {env: environment{"SKILLPLS_BASE_URL": local, "OPENAI_BASE_URL": proxy}, url: local},
		"a flag":                  {given: Config{BaseURL: local}, env: environment{"SKILLPLS_BASE_URL": proxy}, url: local},
		"a lookalike":             {given: Config{BaseURL: "https://api.openai.com.test/v1"}, url: "https://api.openai.com.test/v1"},
		"OpenAI in the clear":     {given: Config{BaseURL: "http://api.openai.com/v1"}, url: "http://api.openai.com/v1"},
		"SKILLPLS_API_KEY":        {given: Config{BaseURL: local}, env: environment{"SKILLPLS_API_KEY": "ours"}, url: local, key: "ours"},
		"a setting over the rest": {given: Config{APIKey: "set"}, env: environment{"SKILLPLS_API_KEY": "ours"}, url: openAIURL, key: "set"},
	} {
		if c.env == nil {
			c.env = environment{}
		}
		c.env["OPENAI_API_KEY"] = "openai"
		got, err := c.given.WithEnvironment(c.env.get)
		require.NoError(t, err)
		assert.Equal(t, Config{BaseURL: c.url, APIKey: c.key}, got, name)
	}
}

func TestTimeoutComesFromTheEnvironment(t *testing.T) {
	got, err := Config{}.WithEnvironment(environment{"SKILLPLS_MODEL": "m", "SKILLPLS_TIMEOUT": "90s"}.get)
	require.NoError(t, err)
	assert.Equal(t, 90*time.Second, got.Timeout)

	_, err = Config{Name: "m"}.WithEnvironment(environment{"SKILLPLS_TIMEOUT": "soon"}.get)
	assert.ErrorContains(t, err, "SKILLPLS_TIMEOUT")
}

func TestBadConfigIsRefused(t *testing.T) {
	for want, config := range map[string]Config{
		"no model":   {},
		"http://":    {Name: "m", BaseURL: "local.test:8080"},
		"line break": {Name: "m", APIKey: "a\nb"},
		"positive":   {Name: "m", Timeout: -1},
	} {
		_, err := New(config)
		assert.ErrorContains(t, err, want)
	}
}

func TestAddressIsShownWithoutCredentials(t *testing.T) {
	client, err := New(Config{Name: "m", BaseURL: "https://me:password@local.test/v1?key=k"})
	require.NoError(t, err)
	assert.Equal(t, "m at https://local.test/v1", client.String())
}
