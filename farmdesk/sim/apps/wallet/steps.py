"""For the steps that lead to a payment, in the wallet or in an app that pays from it."""

from collections.abc import Callable

from farmdesk.sim.navigation import Context, Edge


def checked_edge(
    source: str,
    name: str,
    to: str | None,
    problem: Callable[[Context], str],
    update: Callable[[Context], object] = lambda _: None,
    *,
    request: bool = False,
    replace: bool = False,
    asks: Callable[[Context], str] | None = None,
) -> Edge:
    """An edge that is refused for as long as `problem` has something to say."""
    return Edge(
        source, name, to, lambda c: not problem(c), update, replace, refusal=problem, request=request, asks=asks
    )


def leave_steps(context: Context) -> None:
    """Close the screens that led here, so that Back cannot return into a payment that has been made."""
    stack = context.state["os"]["session"]["stacks"][context.app.name]
    context.set_os(f"session.stacks.{context.app.name}", [*stack[:-1][:1], stack[-1]])
