"""The subcommands that train and publish models."""
