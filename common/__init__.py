"""What every other folder needs: errors, and the one parallel map."""
