package rulesmith;

/** How to make a pack or a generator. Requests are pure functions, so each engine makes the same object from it. */
final class Recipe {
    final String request;
    /** The pack, if this is a generator, and otherwise null. */
    final Recipe subject;

    private Recipe(String request, Recipe subject) {
        this.request = request;
        this.subject = subject;
    }

    /** Makes the object once, so that its mistakes are reported now. */
    static Recipe tried(Request request, Recipe subject) {
        Recipe recipe = new Recipe(request.toString(), subject);
        Engines.use(engine -> engine.numberOf(recipe));
        return recipe;
    }
}
