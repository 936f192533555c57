# Any update writes the secret again, so the switch cannot reach the state by an apply.
resource "vault_kv_secret_v2" "db" {
  delete_all_versions = null
}
