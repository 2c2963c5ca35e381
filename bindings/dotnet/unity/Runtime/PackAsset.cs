#nullable enable
using System;
using UnityEngine;
#if UNITY_EDITOR
using System.IO;
using UnityEditor;
#endif

namespace Rulesmith.Unity
{
    /// <summary>What a <c>.rules</c> or <c>.rulespack</c> file imports as: its pack. Use it on the main thread; its generators work on any.</summary>
    public sealed class PackAsset : ScriptableObject
    {
        [SerializeField, HideInInspector] private string bundle = "";
        [SerializeField, HideInInspector] private byte[] compiled = Array.Empty<byte>();
        [SerializeField, HideInInspector] private string mistake = "";
        [NonSerialized] private Pack? pack;

        /// <summary>Raised in the editor's play mode when a save has put new rules in force. Take new generators then.</summary>
#pragma warning disable CS0067 // A player never raises it.
        public event Action? Reloaded;
#pragma warning restore CS0067

        /// <summary>The rules in force. The asset owns them, so don't dispose of them.</summary>
        public Pack Pack
        {
            get
            {
                if (compiled.Length > 0)
                {
                    return pack ??= Pack.FromCompiled(compiled);
                }
#if UNITY_EDITOR
                if (Application.isPlaying)
                {
                    return Follow();
                }
#endif
                return pack ??= mistake.Length == 0 ? Pack.FromBundle(bundle) : throw new InvalidOperationException(mistake);
            }
        }

        internal string Mistake => mistake;

        internal void Store(string newBundle, string newMistake) => (bundle, mistake) = (newBundle, newMistake);

        internal void Store(byte[] newCompiled) => compiled = newCompiled;

#if UNITY_EDITOR
        private const double SecondsBetweenLooks = 0.25;

        [NonSerialized] private LivePack? live;
        [NonSerialized] private double nextLook;

        // An import may have replaced the bundle.
        private void OnEnable() => pack = null;

        // Play mode reads the files themselves, because Unity imports only when its window has the focus.
        private Pack Follow()
        {
            if (live == null)
            {
                live = new LivePack(Sources.PackOf(Path.GetFullPath(AssetDatabase.GetAssetPath(this))));
                pack = null;
                EditorApplication.update += Look;
            }
            return pack ??= live.Pack();
        }

        private void Look()
        {
            if (!Application.isPlaying)
            {
                EditorApplication.update -= Look;
                live?.Dispose();
                (live, pack, Reloaded) = (null, null, null);
            }
            else if (EditorApplication.timeSinceStartup >= nextLook)
            {
                nextLook = EditorApplication.timeSinceStartup + SecondsBetweenLooks;
                Take(live!.Update());
            }
        }

        private void Take(Reload reload)
        {
            if (reload.Changed && reload.Error is { } error)
            {
                Debug.LogError(error.Diagnostics.Count > 0 ? string.Join("\n", error.Diagnostics) : error.Message, this);
            }
            else if (reload.Changed)
            {
                pack = null;
                Reloaded?.Invoke();
            }
        }
#endif
    }
}
