package rulesmith;

/** How to make a pack or a generator. Requests are pure functions, so each engine makes the same object from it. */
final class Recipe {
    final Maker maker;
    /** The pack, if this is a generator, and otherwise null. */
    final Recipe subject;

    interface Maker {
        /** The new object's number in the instance, given that of its subject. */
        int make(Abi abi, int subject);
    }

    private Recipe(Maker maker, Recipe subject) {
        this.maker = maker;
        this.subject = subject;
    }

    static Recipe tried(Request request, Recipe subject) {
        String json = request.toString();
        return tried((abi, number) -> abi.make(json, number), subject);
    }

    /** Makes the object once, so that its mistakes are reported now. */
    static Recipe tried(Maker maker, Recipe subject) {
        Recipe recipe = new Recipe(maker, subject);
        Engines.use(engine -> engine.numberOf(recipe));
        return recipe;
    }
}
