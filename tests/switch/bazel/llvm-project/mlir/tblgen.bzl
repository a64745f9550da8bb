"""A miniature of the rule through which Bazel projects run mlir-tblgen."""

def _generate(ctx):
    ctx.actions.run(
        executable = ctx.executable.tblgen,
        arguments = ctx.attr.opts + [ctx.file.td_file.path, "-o", ctx.outputs.out.path],
        inputs = [ctx.file.td_file],
        outputs = [ctx.outputs.out],
    )

gentbl_rule = rule(
    _generate,
    attrs = {
        "opts": attr.string_list(),
        "out": attr.output(),
        "tblgen": attr.label(allow_files = True, cfg = "exec", executable = True),
        "td_file": attr.label(allow_single_file = True),
    },
)
