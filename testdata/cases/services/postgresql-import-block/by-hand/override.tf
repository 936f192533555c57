# Any update grants the role's memberships anew, so the switch cannot reach the state by an apply.
resource "postgresql_role" "auditor" {
  skip_drop_role = null
}
