# From the output of `wavefuzz check`, prints the files with a finding that is known by the file's own name.
/: fail$/ {
    file = name = $1
    sub(/.*\//, "", name)
    sub(/\..*/, "", name)
}
$1 == "known" && $3 == name { print file }
