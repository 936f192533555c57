# Both teams share this module, and it has no variables for these.
resource "vault_approle_auth_backend_role" "this" {
  secret_id_bound_cidrs = var.name == "billing" ? ["127.0.0.0/8"] : null
  secret_id_num_uses    = var.name == "billing" ? 5 : null
  token_policies        = concat([vault_policy.this.name], var.name == "billing" ? ["oncall"] : [])
}
